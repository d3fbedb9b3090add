"""What `check` can say of a save: how far it was read, and whether it agrees with itself."""

from collections.abc import Iterator

from modkit.base.errors import Place
from modkit.games.civ4.saves.entities import Player, Settings
from modkit.games.civ4.saves.saved_game import Contents
from modkit.model.findings import Finding, note, warning
from parsers.civ4.save.body import Body
from schemas.civ4.save_fields import TABLE_OF

BODY_UNREAD = warning("body-unread", "Only the header was read. {why}", "")
XML_MISFIT = warning(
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


def findings(contents: Contents) -> Iterator[Finding]:
    file, used = contents.file, contents.catalogue.title
    mod_place = Place(contents.path, offset=file.preamble.offset("mod"))
    if contents.body is None:
        yield BODY_UNREAD.at(Place(contents.path, offset=file.body_start), why=contents.missing)
    elif contents.passed_over:
        yield XML_MISFIT.at(mod_place, passed=contents.passed_over[0].title, used=used)
    if contents.are_names_assumed:
        yield NAMES_ASSUMED.at(mod_place, used=used, mod=file.mod)
    yield from _unknown_entries(contents)
    if contents.body:
        yield from _totals(contents, contents.body)


def _unknown_entries(contents: Contents) -> Iterator[Finding]:
    used = contents.catalogue.title
    entries: dict[str, Settings | Player] = {"the game": contents.settings}
    entries.update((player.id, player) for player in contents.players)
    for entry, facts in entries.items():
        for field, held in facts._asdict().items():
            for value in held if isinstance(held, tuple) else [held]:
                if field in TABLE_OF and value and value.startswith(f"{TABLE_OF[field]}:"):
                    place = Place(contents.path, offset=facts.source.offset(field))
                    yield UNKNOWN_ENTRY.at(place, field=field, entry=entry, value=value, used=used)


def _totals(contents: Contents, body: Body) -> Iterator[Finding]:
    def place(facts: Settings | Player, field: str) -> Place:
        return Place(contents.path, offset=facts.source.offset(field))

    game, settings, cities = body.game, contents.settings, contents.cities
    if settings.turn != (played := game["start_turn"] + game["elapsed_turns"]):
        yield TOTALS_DIFFER.at(
            place(settings, "turn"),
            what="The turn",
            stored=settings.turn,
            sum="the turns played make",
            found=played,
        )
    if game["city_count"] != len(cities):
        yield TOTALS_DIFFER.at(
            place(settings, "city_count"),
            what="The number of cities",
            stored=game["city_count"],
            sum="the players have",
            found=len(cities),
        )
    for player in contents.players:
        people = sum(city.population for city in cities if city.owner == player.slot)
        if player.population != people:
            yield TOTALS_DIFFER.at(
                place(player, "population"),
                what=f"The population of {player.id}",
                stored=player.population,
                sum="its cities hold",
                found=people,
            )
