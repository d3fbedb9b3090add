"""A new game speed of a given length, with its values taken from between the others'."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from math import log
from typing import Any, NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.words import counted
from modkit.edits.cloning import insert_whole
from modkit.edits.entry_edits import identifier_from, require_free_identifier
from modkit.edits.text_edits import storable
from modkit.edits.xml.mod_editor import AnyModEditor, as_mod_editor
from modkit.edits.xml.texts import Wording
from modkit.games.civ4.rules.calendar import STEPS
from modkit.games.civ4.rules.culture import LEVELS, THRESHOLDS
from modkit.games.civ4.rules.dates import Dates
from modkit.games.civ4.rules.designers import calendar
from modkit.games.civ4.rules.designers.interpolation import value_at, whole_value_at
from modkit.games.civ4.rules.designers.steps import Anchor
from modkit.games.civ4.rules.kinds import SPEEDS
from modkit.model.address import Address
from modkit.model.editor import Editor, FieldEdit
from modkit.model.nodes import Node
from modkit.model.paths import leaves, locate, top_field
from modkit.model.sections import Section
from modkit.model.tables import Entry, GameData
from modkit.rules.designers import Design, Designer, FreeText
from modkit.rules.inputs import Number
from parsers.limits import CALENDAR_TURNS
from schemas.civ4.tables import LANGUAGES
from schemas.fields import INT32_MAX, FieldSpec, ValueType, is_decimal, read_integer

_MOST_CULTURE = INT32_MAX // 100  # A city counts it in hundredths.
_HELP = {
    "English": "A game of {} turns.",
    "French": "Une partie de {} tours.",
    "German": "Ein Spiel mit {} Runden.",
    "Italian": "Una partita di {} turni.",
    "Spanish": "Una partida de {} turnos.",
}


class _Speed(NamedTuple):
    """A speed that exists, with its calendar."""

    entry: Entry
    dates: Dates


class _Value(NamedTuple):
    """One value of the new speed."""

    address: Address
    label: str
    text: str
    others: Mapping[int, str]
    """The same value in the other speeds, by their lengths."""


def _design(data: GameData, turns: int, name: str, id: str) -> Design:
    speeds = _speeds_by_length(data)
    name = storable(name) or counted(turns, "turn").replace(",", "")
    added = Address(
        SPEEDS, id or identifier_from(data, SPEEDS, "GAMESPEED", name, f"{turns}_TURNS")
    )
    require_free_identifier(data, data.kind(SPEEDS), added.entry)
    model = speeds[min(speeds, key=lambda length: abs(log(length / turns)))]
    dates = _dates(speeds, model, turns)
    fields = [*_fields(data, speeds, model.entry, added, turns)]
    thresholds = [*_thresholds(data, speeds, added, turns)]

    def make(editor: Editor[Any]) -> None:
        content = as_mod_editor(editor)
        insert_whole(content, added, model.entry, name)
        edits = [FieldEdit.setting(value.address, value.text) for value in fields + thresholds]
        steps = calendar.step_edits(added, len(model.dates.increments), dates.increments)
        editor.change_fields([*edits, *steps])
        _write_help(content, added, model.entry, turns)

    notes = [*calendar.calendar_notes(data, model.entry.id, dates)]
    if not min(speeds) <= turns <= max(speeds):
        notes.append(
            f"The other speeds have {min(speeds):,} to {max(speeds):,} turns, "
            "so these values continue their trend. Look them over."
        )
    if any(value.text == str(_MOST_CULTURE) for value in thresholds):
        notes.append("The top culture threshold is cut to the most that a city can count.")
    headings = _headings(data, speeds, name, turns)
    return Design(
        f"{name} ({added.entry}): {counted(turns, 'turn')}, to {dates.label(turns)}",
        {
            "speed": added.entry,
            "values": {value.address.field: value.text for value in fields},
            "thresholds": {value.address.entry: value.text for value in thresholds},
            "steps": calendar.steps_result(dates),
        },
        [
            _section("Values", "Field", fields, headings),
            _section("Culture thresholds", "Level", thresholds, headings),
            calendar.steps_section(dates),
        ],
        notes,
        f"Derive {added.entry}",
        added,
        make,
    )


def _speeds_by_length(data: GameData) -> dict[int, _Speed]:
    speeds: dict[int, _Speed] = {}
    for speed, dates in calendar.working_calendars(data).items():
        if dates.total_turns > 0:
            speeds.setdefault(dates.total_turns, _Speed(data.entry(Address(SPEEDS, speed)), dates))
    if len(speeds) < 2:
        cause = "a speed is derived from at least two of different lengths, with working calendars"
        raise ModkitError(cause, data.place)
    return speeds


def _dates(speeds: Mapping[int, _Speed], model: _Speed, turns: int) -> Dates:
    if turns in speeds:
        return model.dates
    start, year = model.dates.true_months(0), len(model.dates.month_names)
    spans = {length: s.dates.true_months(length) - start for length, s in speeds.items()}
    unit = 1 if any(span % year for span in spans.values()) else year
    months = unit * round(value_at(turns, spans) / unit)
    return calendar.redrawn(model.dates, [Anchor(turns, start + months)])


def _fields(
    data: GameData, speeds: Mapping[int, _Speed], model: Entry, added: Address, turns: int
) -> Iterator[_Value]:
    """Every number that the model has, and those that only other speeds have at the top level."""
    texts = {
        length: {path: node.text for path, node in leaves(speed.entry.root)}
        for length, speed in speeds.items()
    }
    own = [path for path, _ in leaves(model.root) if top_field(path) != STEPS]
    others = [path for found in texts.values() for path in found if path.isidentifier()]
    for path in dict.fromkeys([*own, *others]):
        try:
            spec = locate(model.root, data.spec(model), path).spec
        except ModkitError:
            continue  # The schema does not know it, which is for `check` to say.
        known = {length: found.get(path) or spec.default for length, found in texts.items()}
        text = _number_at(turns, known, spec)
        if text is not None and (path in own or not spec.is_default(text)):
            yield _Value(added._replace(field=path), path, text, known)


def _number_at(turns: int, texts: Mapping[int, str], spec: FieldSpec) -> str | None:
    nearest = texts[min(texts, key=lambda length: abs(log(length / turns)))]
    if is_decimal(nearest) and not spec.is_amount(nearest):
        return nearest  # No amount lies between "no limit" and a limit.
    known = {n: float(t) for n, t in texts.items() if is_decimal(t) and spec.is_amount(t)}
    if known and spec.type is ValueType.INTEGER:
        value = whole_value_at(turns, known)
        if is_decimal(nearest):
            value = int(spec.as_far_as(Decimal(nearest), Decimal(value)))
        return str(max(spec.minimum, min(value, spec.maximum)))
    if known and spec.type is ValueType.DECIMAL:
        return texts[turns] if turns in known else str(round(value_at(turns, known), 4))
    return None


def _thresholds(
    data: GameData, speeds: Mapping[int, _Speed], added: Address, turns: int
) -> Iterator[_Value]:
    below, levels = 0, data.table(LEVELS).entries
    for number, level in enumerate(levels, 1):
        rows = (level.root.child(THRESHOLDS) or Node(THRESHOLDS)).children
        listed = {row.key: read_integer(row.children[1].text) for row in rows if row.children[1:]}
        found = {length: listed.get(speed.entry.id) for length, speed in speeds.items()}
        known = {length: value for length, value in found.items() if value is not None}
        if not known:
            continue
        value = whole_value_at(turns, known)
        if value > 0 and turns not in known:
            # Rounding must not let two levels meet, nor a long game overflow.
            value = min(max(value, below + 1), _MOST_CULTURE - (len(levels) - number))
        below = value
        address = level.address._replace(field=f"{THRESHOLDS}/{added.entry}")
        others = {length: str(value) for length, value in known.items()}
        yield _Value(address, data.name(level) or level.id, str(value), others)


def _write_help(editor: AnyModEditor, added: Address, model: Entry, turns: int) -> None:
    """The model's help describes another length."""
    key = editor.data.entry(added).root.text_of("Help")
    if key != model.root.text_of("Help") and (text := editor.texts.find(key)):
        for language in editor.texts.read(text):
            wording = Wording(_HELP.get(language, _HELP[LANGUAGES[0]]).format(turns))
            editor.texts.write(text.address, language, wording)


def _headings(
    data: GameData, speeds: Mapping[int, _Speed], name: str, turns: int
) -> dict[int | None, str]:
    """The new speed, under None, in its place among the two nearest on each side."""
    shorter = sorted(length for length in speeds if length <= turns)[-2:]
    longer = sorted(length for length in speeds if length > turns)[:2]
    names = {n: data.name(speed.entry) or speed.entry.id for n, speed in speeds.items()}
    return {n: f"{name} (new)" if n is None else names[n] for n in (*shorter, None, *longer)}


def _section(
    title: str, first: str, values: list[_Value], headings: Mapping[int | None, str]
) -> Section:
    rows = [
        (value.label, *(value.text if n is None else value.others.get(n, "") for n in headings))
        for value in values
    ]
    return Section(title, (first, *headings.values()), rows, stressed=[*headings].index(None) + 1)


SPEED = Designer(
    "speed",
    "Derive a Game Speed",
    "Adds a speed of this length, with its values, culture thresholds, calendar and text.",
    (
        Number("turns", "Turns", 1000, minimum=1, maximum=CALENDAR_TURNS),
        FreeText("name", "Name", "Its number of turns"),
        FreeText("id", "Identifier", "From the name"),
    ),
    _design,
)
