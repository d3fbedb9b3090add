"""What `check` can say of a save: how far it was read, and whether it agrees with itself."""

from collections.abc import Iterator

from modkit.base.errors import Place
from modkit.games.civ4.saves.entities import Player, Settings, Source
from modkit.games.civ4.saves.saved_game import SavedGame
from modkit.model.findings import Finding, note, warning
from parsers.civ4.save.body import Body
from schemas.civ4.saves import TABLE_OF

BODY_UNREAD = warning("body-unread", "Only the header was read. {why}", "")
DOES_NOT_FIT = warning(
    "save-does-not-fit",
    "The save does not fit {passed}, so it was read with {used}.",
    "The mod adds or removes entries, or is not the version that the game was played with.",
)
NAMES_ASSUMED = note(
    "names-assumed",
    "Names and dates are assumed: they come from {used}, but the save is for {mod}.",
    "Name the mod's folder with --mod.",
)
UNKNOWN_ENTRY = warning(
    "unknown-position",
    "The {field} of {entry} is stored as {value}, which is not in {used}.",
    "Name the mod that the game was played with, with --mod.",
)
TOTALS_DIFFER = warning(
    "totals-differ", "{what} is stored as {stored:,}, but {sum} {found:,}. It may be damaged.", ""
)


def findings(save: SavedGame) -> Iterator[Finding]:
    file, used = save.file, save.infos.title
    mod_place = Place(save.path, offset=file.preamble.offset("mod"))
    if save.body is None:
        yield BODY_UNREAD.at(Place(save.path, offset=file.body_start), why=save.missing)
    elif save.passed_over:
        yield DOES_NOT_FIT.at(mod_place, passed=save.passed_over[0].title, used=used)
    if save.are_names_assumed:
        yield NAMES_ASSUMED.at(mod_place, used=used, mod=file.mod)
    yield from _unknown_entries(save)
    if save.body:
        yield from _totals(save, save.body)


def _unknown_entries(save: SavedGame) -> Iterator[Finding]:
    used = save.infos.title
    entries: dict[str, Settings | Player] = {"the game": save.settings}
    entries.update((player.id, player) for player in save.players)
    for entry, entity in entries.items():
        for field, held in vars(entity).items():
            for value in held if isinstance(held, tuple) else [held]:
                if field in TABLE_OF and value and value.startswith(f"{TABLE_OF[field]}:"):
                    place = Place(save.path, offset=entity.source.offset(field))
                    yield UNKNOWN_ENTRY.at(place, field=field, entry=entry, value=value, used=used)


def _totals(save: SavedGame, body: Body) -> Iterator[Finding]:
    def test(
        source: Source, field: str, what: str, stored: object, how: str, found: int
    ) -> Iterator[Finding]:
        if stored != found:
            place = Place(save.path, offset=source.offset(field))
            yield TOTALS_DIFFER.at(place, what=what, stored=stored, sum=how, found=found)

    game, turn, source, cities = body.game, save.settings.turn, save.settings.source, save.cities
    played, count = game["start_turn"] + game["elapsed_turns"], game["city_count"]
    yield from test(source, "turn", "The turn", turn, "the turns played make", played)
    yield from test(
        source, "city_count", "The number of cities", count, "the players have", len(cities)
    )
    for player in save.players:
        what, stored = f"The population of {player.id}", player.population
        people = sum(city.population for city in cities if city.owner == player.slot)
        yield from test(player.source, "population", what, stored, "its cities hold", people)
