"""Declaring a new tag in each schema of a table, and writing it into the table's entries."""

from collections.abc import Collection, Sequence
from pathlib import Path

from modkit.base.errors import ModkitError, Place
from modkit.base.grouping import grouped_by
from modkit.base.progress import checkpoint
from modkit.games.civ4.data.entries import entry_tag_of
from modkit.games.civ4.edits.editor import Civ4Editor
from modkit.model.new_fields import NewField
from modkit.model.nodes import Node
from modkit.xml.entries import XmlOrigin
from parsers.civ4.declaring import Declared, declaring
from parsers.splice import Splice
from parsers.xml import edits
from parsers.xml.document import XmlDocument, child_named, children_of, has_children, tag_of
from parsers.xml.edits import Markup
from schemas.civ4.tables import DEFINE, TEXT
from schemas.fields import ValueType

_DATA_TYPES = {ValueType.INTEGER: "int", ValueType.BOOLEAN: "boolean"}


def add_field(editor: Civ4Editor, field: NewField) -> None:
    data, table = editor.data, editor.data.table(field.kind)
    if entry_tag_of(field.kind) in (TEXT, DEFINE):
        raise ModkitError(f"the game reads the fields of {field.kind} by position", data.place)
    for problem in table.problems:
        raise ModkitError(f"mend this first: {problem.message}", problem.place)
    # Where modules merge, the first element gives the value, and the others stay free to change it.
    origins = (data.in_effect(entry)[0] for entry in data.xml_entries(field.kind))
    by_file = grouped_by(origins, lambda origin: origin.source.path)
    sources = data.sources(field.kind)
    paths = [s.path for s in sources if s.path in by_file or s.is_own or s is sources[0]]
    schemas = {path: data.schema_of(path) for path in paths}
    declared = {s: _declared(editor, s, field) for s in dict.fromkeys(schemas.values()) if s}
    if not declared:
        raise ModkitError(f"the files of {field.kind} name no schema that is there", data.place)
    markup, ids = editor.markup_of(Node(field.tag, field.value)), [*table.positions]
    writes: dict[Path, Sequence[Splice]] = {path: each.splices for path, each in declared.items()}
    for path, entries in by_file.items():
        earlier = declared[schemas[path] or next(iter(declared))].earlier
        lacking = (o for o in entries if child_named(o.element, field.tag) is None)
        writes[path] = [_filling(origin, markup, frozenset(earlier)) for origin in lacking]
    for path in (path for path, splices in writes.items() if splices):
        if reason := editor.why_not_editable(path):
            raise ModkitError(reason, Place(path))
        editor.data.require_well_formed(editor.splice_file(path, writes[path]))
    if editor.ids(field.kind) != ids:
        raise ModkitError(f"<{field.tag}> would change which entries there are", data.place)


def _declared(editor: Civ4Editor, schema: Path, field: NewField) -> Declared:
    document = editor.files.parsed(schema, XmlDocument, editor.files.code_page)
    data_type = _DATA_TYPES.get(field.type, "")
    try:
        return declaring(document, entry_tag_of(field.kind), field.tag, data_type, field.after)
    except ValueError as error:
        raise ModkitError(str(error), Place(schema)) from error


def _filling(entry: XmlOrigin, markup: Markup, earlier: Collection[str]) -> Splice:
    checkpoint()
    document, element = entry.document, entry.element
    if not has_children(element):
        raise ModkitError("this entry is a bare name, which cannot have fields", entry.place)
    before = (e for e in element.iterchildren("*", reversed=True) if tag_of(e) in earlier)
    if (anchor := next(before, None)) is not None:
        return edits.insert_after(document, anchor, markup)
    return edits.insert_before(document, next(children_of(element)), markup)
