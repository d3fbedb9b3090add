"""Fields that the game does not read, values that it cannot, and names that lead nowhere."""

from collections.abc import Iterator

from modkit.findings import Finding, error, warning
from modkit.oldworld.checks.strangers import Strangers
from modkit.oldworld.data import OldWorldData
from modkit.oldworld.merge import ADDING, ID_FIELD, entry_elements, mode_of
from modkit.rules.rule import counted
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.flagging import flag, respelling
from parsers.xml.document import children_of, tag_of, text_of
from schemas.fields import (
    INT32_MAX,
    INT32_MIN,
    ValueType,
    is_decimal,
    read_boolean,
    read_integer,
    type_by_prefix,
)
from schemas.oldworld.meanings import (
    ANNOTATION_TAGS,
    KEY_TAGS,
    LANGUAGE_TAGS,
    ROW_TAGS,
    TEXT_TABLES,
    shape_by_prefix,
)

_PARTS = ("First", "Second", "Third")
_WANTED = {
    ValueType.INTEGER: "a whole number",
    ValueType.BOOLEAN: "0 or 1",
    ValueType.DECIMAL: "a number",
}

UNKNOWN_FIELD = warning(
    "unknown-field", "This table has no field <{tag}>, so the game never reads it.", "{advice}"
)
UNKNOWN_LANGUAGE = warning(
    "unknown-language",
    "No language has <{language}> as its field, so {count} here may be missing in the game.",
    "English is <en-US>.",
)
NAMELESS = warning(
    "entry-without-type", "This entry has no <zType>, so the game skips all of it.", "{advice}"
)
MALFORMED_ROW = warning(
    "malformed-row", "A list has no <{tag}> at this place, so the game loses the row.", "{advice}"
)
REPEATED_FIELD = warning(
    "repeated-field", "<{tag}> is here twice, and presumably only the first counts.", "Remove one."
)
WRONG_TYPE = error(
    "wrong-type",
    "<{tag}> takes {wanted}, not '{value}'. The game skips the value without a word.",
    "Write {wanted}.",
)
VALUE_IN_LIST = warning(
    "value-in-list", "<{tag}> is a list, so the game ignores '{value}'.", "Put it in a <{row}>."
)
DANGLING = warning(
    "dangling-reference", "Nothing is called {value}, so the game skips it.", "{advice}"
)
WRONG_KIND = warning(
    "wrong-kind",
    "{value} is in the table {found}, but <{tag}> wants one from {target}.",
    "{advice}",
)


def findings(data: OldWorldData, stock: OldWorldData, strangers: Strangers) -> Iterator[Finding]:
    names = Names(data, stock, strangers)
    for kind in data.kinds():
        # A table that the game lacks has one finding of its own, or is a DLL's business.
        for file in data.top_layer_files(kind.name) if kind.name in stock.spellings else ():
            yield from _nameless(file)
            if kind.name in TEXT_TABLES:
                yield from _languages(data, stock, file)
            else:
                yield from _fields(file, kind.name, _declared(data, stock, kind.name), names)


def _nameless(file: XmlFile) -> Iterator[Finding]:
    """Only the first entry of a file that adds can be a template with values in it."""
    for number, (name, entry) in enumerate(entry_elements(file)):
        fields = [*children_of(entry.element)]
        if name or not any(text_of(element) for element in entry.element.iter("*")):
            continue
        is_template = (
            number == 0 and mode_of(file.source) in ADDING and ID_FIELD in map(tag_of, fields)
        )
        if not is_template:
            first = XmlOrigin(file, fields[0]) if fields else entry
            hint, fix = respelling(first, [ID_FIELD], of_tag=True)
            subject = f"{file.source.path.name}/{text_of(first.element)}"
            yield flag(NAMELESS, first, subject, fix, advice=hint or "Add one.")


def _declared(data: OldWorldData, stock: OldWorldData, kind: str) -> set[str]:
    """The game's fields, and those that a mod's own template adds for its DLL."""
    files = data.load_all(data.sources(kind))[0]
    templates = (
        origin.element for file in files for name, origin in entry_elements(file) if not name
    )
    added = (tag_of(field) for template in templates for field in children_of(template))
    return {*stock.kind_spec(kind).ranks, *ANNOTATION_TAGS, *added}


def _languages(data: OldWorldData, stock: OldWorldData, file: XmlFile) -> Iterator[Finding]:
    known = {ID_FIELD, *LANGUAGE_TAGS, *ANNOTATION_TAGS}
    known.update(entry.root.text_of("zFieldName") for entry in data.table("language").entries)
    strays: dict[str, list[XmlOrigin]] = {}
    for name, origin in entry_elements(file):
        for field in children_of(origin.element) if name else ():
            if tag_of(field) not in known and tag_of(field).lower() in map(str.lower, known):
                hint, fix = respelling(XmlOrigin(file, field), known, of_tag=True)
                subject = f"{name}/{tag_of(field)}"
                yield flag(UNKNOWN_FIELD, XmlOrigin(file, field), subject, fix, advice=hint)
            elif tag_of(field) not in known:
                strays.setdefault(tag_of(field), []).append(origin)
    for tag, entries in strays.items():
        subject = f"{file.source.path.name}/{tag}"
        yield flag(
            UNKNOWN_LANGUAGE,
            entries[0].part(ID_FIELD),
            subject,
            language=tag,
            count=counted(len(entries), "text"),
        )


class Names:
    """Tests references by what the game's own values in the same place refer to."""

    def __init__(self, data: OldWorldData, stock: OldWorldData, strangers: Strangers) -> None:
        self.strangers = strangers
        self._data, self._stock = data, stock
        self._excused = data.removed | data.identifiers_in_broken_files() | {"NONE"}

    def test(
        self, origin: XmlOrigin, kind: str, tags: tuple[str, ...], subject: str
    ) -> Iterator[Finding]:
        slot, name = self._stock.slot(kind, tags), text_of(origin.element)
        if slot is None or slot.target is None or name in self._excused:
            return
        known = self._data.table(slot.target).positions
        if name in known:
            return
        found = self._data.defining_entry(name)
        if found is None:
            self.strangers.meet(DANGLING, origin, f"{subject}={name}", name, known)
        elif (
            slot.is_one_kind
            and found.kind in self._stock.spellings
            and not {found.kind, slot.target} <= set(TEXT_TABLES)
        ):
            hint, fix = respelling(origin, known)
            yield flag(
                WRONG_KIND,
                origin,
                f"{subject}={name}",
                fix,
                value=name,
                found=found.kind,
                target=slot.target,
                advice=hint,
            )


def _fields(file: XmlFile, kind: str, declared: set[str], names: Names) -> Iterator[Finding]:
    for entry_id, entry in entry_elements(file):
        seen = set()
        for field in children_of(entry.element) if entry_id else ():
            tag, origin = tag_of(field), XmlOrigin(file, field)
            subject = f"{entry_id}/{tag}"
            if tag not in declared:
                names.strangers.meet(UNKNOWN_FIELD, origin, subject, tag, declared, is_tag=True)
            elif tag in seen and tag not in ANNOTATION_TAGS:
                yield flag(REPEATED_FIELD, origin, subject)
            elif (row := shape_by_prefix(tag).row) and text_of(field):
                yield flag(VALUE_IN_LIST, origin, subject, value=text_of(field)[:60], row=row.name)
            elif tag != ID_FIELD:
                yield from _values(origin, kind, (tag,), subject, names)
            seen.add(tag)


def _values(
    origin: XmlOrigin, kind: str, tags: tuple[str, ...], subject: str, names: Names
) -> Iterator[Finding]:
    if len(tags) > 1 and shape_by_prefix(tags[0]).row and tags[-1] not in ANNOTATION_TAGS:
        allowed = ROW_TAGS if len(tags) == 2 else (*ROW_TAGS, *KEY_TAGS, *_PARTS)
        if tags[-1] not in allowed:
            hint, fix = respelling(origin, allowed, of_tag=True)
            advice = "Put it in a <Pair>." if tags[-1] in KEY_TAGS else hint
            yield flag(MALFORMED_ROW, origin, f"{subject}/{tags[-1]}", fix, advice=advice)
            return
    for child in children_of(origin.element):
        yield from _values(
            XmlOrigin(origin.file, child), kind, (*tags, tag_of(child)), subject, names
        )
    value, wanted = text_of(origin.element), type_by_prefix(tags[-1])
    if not value:
        return
    if wanted is ValueType.TEXT:
        yield from names.test(origin, kind, tags, subject)
    elif not _is_of_type(value, wanted):
        yield flag(
            WRONG_TYPE, origin, f"{subject}={value}", wanted=_WANTED[wanted], value=value[:60]
        )


def _is_of_type(value: str, wanted: ValueType) -> bool:
    if wanted is ValueType.INTEGER:
        number = read_integer(value)
        return number is not None and INT32_MIN <= number <= INT32_MAX
    # The game's own files write true and false too.
    return read_boolean(value) is not None if wanted is ValueType.BOOLEAN else is_decimal(value)
