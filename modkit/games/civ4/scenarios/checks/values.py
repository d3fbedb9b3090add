"""Values that the game cannot read, and identifiers that its XML does not define."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from modkit.base.errors import Place, closest
from modkit.base.words import listed
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.model.findings import Finding, Fix, Severity, error, note, warning
from parsers.civ4.worldbuilder import Line, ScenarioFile, value_text
from parsers.splice import Splice
from schemas.civ4.worldbuilder import (
    BARBARIAN_OWNER,
    CALENDAR_KEYS,
    COMMA_LIST,
    FLAGS,
    KEYS,
    OWNERS,
)
from schemas.fields import FieldSpec, ValueType, read_int32

_MOST_UNKNOWN = 40

NEEDS_A_MOD = warning(
    "needs-a-mod",
    "The scenario names no mod, but uses much that the stock game lacks: {names}.",
    "Name its mod with --mod, or set ModPath.",
)
OWNER_IN_WORDS = warning(
    "owner-in-words",
    "Only a mod's own script can read {key}={text}{more}. The stock game stops with an error.",
    "For the stock game, write {number}.",
)
NOT_A_NUMBER = error(
    "wrong-type",
    "{key} takes a 32-bit whole number, not '{text}'{more}. Loading stops with a Python error.",
    "Write a whole number.",
)
UNDEFINED = error(
    "dangling-reference",
    "{where} has no {kind} called '{name}'{more}. The game takes it as none.",
    "{advice}",
)
OLDER_NAME = note(
    "older-identifier",
    "{edition} has {name}, but {game} does not, and takes it as none.",
    "",
)
VALUE_CUT = warning(
    "value-cut",
    "The game cuts {key} at the first comma or equals sign, which leaves '{text}'.",
    "Reword it, or use a text tag.",
)
ALWAYS_ON = warning(
    "switch-is-on", "{key}={text} switches it on, as the game reads it.", "{advice}"
)


def undefined(data: ScenarioData, place: Place, kind: str, name: str, uses: int = 1) -> Finding:
    """An error only against the scenario's own XML: many leave out the mod that they need."""
    mods, edition = data.infos.mods, data.scenario.edition
    if data.infos.edition_defines(edition, kind, name):
        values = {"name": name, "edition": edition, "game": data.infos.edition.name}
        return OLDER_NAME.at(place, subject=f"{kind}/{name}", **values)
    # Without the prefix that they all share, which would make any two names look alike.
    by_stem = {known.partition("_")[2]: known for known in data.table(kind).positions}
    near = closest(name.strip().partition("_")[2] or name, by_stem)
    hint = f"Did you mean {by_stem[near]}?" if near else ""
    found = UNDEFINED.at(
        place,
        subject=f"{kind}/{name}",
        where=mods[-1].name if mods else data.infos.edition.name,
        kind=kind,
        name=name,
        more=_more(uses),
        advice=hint if mods else f"{hint} If it is a mod's, name that with --mod.",
    )
    is_certain = mods and data.infos.knows_all(kind)
    return found if is_certain else replace(found, severity=Severity.WARNING)


def value_findings(data: ScenarioData) -> list[Finding]:
    """Scores of unknown names have one cause, which speaks for them."""
    found = list(_each_value(data))
    unknown = [finding for finding in found if finding.key == UNDEFINED.key]
    if data.infos.mods or len(unknown) <= _MOST_UNKNOWN:
        return found
    found = [replace(f, is_hidden=f.key == UNDEFINED.key) for f in found]
    if not data.infos.missing_mod:
        names = listed(finding.subject.partition("/")[2] for finding in unknown)
        found.append(NEEDS_A_MOD.at(unknown[0].place, subject="ModPath", names=names))
    return found


def _each_value(data: ScenarioData) -> Iterator[Finding]:
    """Each value is judged once, at its first line."""
    file = data.scenario.file
    uses: dict[tuple[str, str, bytes], list[Line]] = defaultdict(list)
    for name, blocks in file.blocks.items():
        for line in (line for block in blocks for line in file.lines(block)):
            for value in line.values:
                uses[name, value.key, value.raw].append(line)
    for (name, key, raw), lines in uses.items():
        spec = KEYS[name].get(key) or FieldSpec(key, ValueType.INTEGER)
        text = value_text(key, raw, file.codec)
        for finding in _check_value(data, spec, text, lines[0], len(lines)):
            meant = _only_meaning(data, spec, text)
            fix = _replacing(file, lines, key, meant) if meant else None
            yield replace(finding, fix=fix, field=key)


def _only_meaning(data: ScenarioData, spec: FieldSpec, text: str) -> str:
    """What a value is, but for its capitals or a space before it."""
    known = data.table(spec.refers_to).positions if spec.refers_to else spec.choices
    alike = [name for name in known if name.lower() == text.strip().lower()]
    return alike[0] if len(alike) == 1 and alike[0] != text and alike[0].isascii() else ""


def _replacing(file: ScenarioFile, lines: Iterable[Line], key: str, text: str) -> Fix:
    splices = (
        Splice(line.start + value.start, line.start + value.end, text.encode())
        for line in lines
        for value in line.values
        if value.key == key
    )
    return Fix((), True, tuple(splices), zlib.crc32(file.data))


def _check_value(
    data: ScenarioData, spec: FieldSpec, text: str, line: Line, uses: int
) -> Iterator[Finding]:
    scenario, key = data.scenario, spec.name

    def place() -> Place:
        return scenario.place(line.start)

    if key in FLAGS or "false" in spec.choices:
        if text.lower() in ("0", "false") and (key in FLAGS or text != "false"):
            advice = "Remove the line." if key in FLAGS else "Write false, in small letters."
            yield ALWAYS_ON.at(place(), subject=key, key=key, text=text, advice=advice)
    elif key in OWNERS and text == BARBARIAN_OWNER:
        more, slot = _more(uses), scenario.slots
        yield OWNER_IN_WORDS.at(place(), subject=key, key=key, text=text, more=more, number=slot)
    elif spec.type is not ValueType.TEXT or key == COMMA_LIST:
        parts = filter(str.strip, text.split(",")) if key == COMMA_LIST else [text]
        if any(read_int32(part.strip()) is None for part in parts):
            values = {"key": key, "text": text[:40], "more": _more(uses)}
            yield NOT_A_NUMBER.at(place(), subject=f"{key}={text}", **values)
    elif kind := spec.refers_to:
        is_checked = key not in CALENDAR_KEYS and data.infos.knows_all(kind)
        if is_checked and data.is_dangling(kind, text):
            yield undefined(data, place(), kind, text, uses)
    elif scenario.file.data[line.start + line.values[-1].end : line.end].strip(b" \t\r\n,"):
        yield VALUE_CUT.at(place(), subject=f"{key}={text}", key=key, text=text[:60])


def _more(uses: int) -> str:
    return f" ({uses:,} uses)" if uses > 1 else ""
