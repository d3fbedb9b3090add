"""The one pass over each file."""

from collections.abc import Mapping
from enum import Enum, auto

from modkit.checks.xml.queries import FileQueries, of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.checks import files, sampling, schema, schema_faults, tables, uses, values
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Digest, SliceDigest, TableDigest
from modkit.games.civ4.checks.schema_files import SchemaFile, schema_of
from modkit.games.civ4.data.entries import entry_elements, entry_tag_of, last_definition
from modkit.games.civ4.data.indexing import listing_in
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import WrittenIds
from modkit.xml.layers import LayerFile
from parsers.civ4.xdr import Declaration
from parsers.xml.document import tag_of
from parsers.xml.grouping import PathGroup, group_by_path
from parsers.xml.sliced_document import entries_in
from parsers.xml.slices import UNPLACED, Slice
from schemas.civ4.editions import Targets
from schemas.civ4.tables import TABLE_FILES, TEXT


class Role(Enum):
    """What the checks must gather of a table."""

    NAMES_ONLY = auto()
    REPLACING = auto()
    """Its entries refer to others, and a repeated one replaces the earlier."""
    MERGING = auto()


def catalogue(data: Civ4Data) -> Civ4Catalogue:
    roles: dict[LayerFile, dict[str, Role]] = {}
    validated: set[LayerFile] = set()
    for kind in data.kinds():
        if kind.name == data.main_kind(kind.name):
            role = _role_of(data, kind.name)
            for source in data.sources(kind.name):
                roles.setdefault(source, {})[kind.name] = role
            validated.update(data.sources(kind.name) if kind.is_read else ())
    digests = FileQueries.of(data.files).attempt(
        of_file(
            _digest,
            source,
            kinds,
            data.edition.targets,
            schema_of(data, source) if source in validated else None,
        )
        for source, kinds in roles.items()
    )
    return Civ4Catalogue(data, dict(zip(roles, digests, strict=True)))


def _role_of(data: Civ4Data, kind: str) -> Role:
    if kind not in data.assets.table_files:
        return Role.NAMES_ONLY
    return Role.MERGING if data.assets.merges(kind) else Role.REPLACING


def _digest(
    file: SlicedFile, roles: Mapping[str, Role], targets: Targets, schema_file: SchemaFile | None
) -> Digest:
    """Without a `schema_file`, the game never parses this one."""
    kind, *others = roles
    tag = entry_tag_of(kind)

    def suits(part: XmlFile) -> bool:
        root = part.document.root
        return (
            not others
            and entry_elements(kind, root) == entries_in(root, tag)
            and (not schema_file or schema.judges_entries_alone(part, tag, schema_file))
        )

    slices = file.each_slice(tag, _in_slice, roles, targets, schema_file, suits=suits)
    faults = {at: form for at, (form, _) in slices.items()}
    return Digest(
        schema_faults.joined(faults, schema_file) if schema_file else [],
        {kind: _joined({at: found[kind] for at, (_, found) in slices.items()}) for kind in roles},
    )


def _joined(slices: Mapping[Slice, TableDigest]) -> TableDigest:
    """Each slice is numbered as a file of its own."""
    parts, first_words, highest = {}, {}, dict[str, tuple[int, int]]()
    few_languages: list[int] = []
    first = 0
    for at, found in slices.items():
        first_words.update({first + number: word for number, word in found.first_words.items()})
        few_languages += (first + number for number in found.few_languages)
        for tag, (value, number) in found.highest.items():
            highest[tag] = max(highest.get(tag, (0, 0)), (value, first + number))
        parts[at] = found.parts[UNPLACED]._replace(numbers=(first, first + found.written.size))
        first += found.written.size
    written = WrittenIds.joined(found.written for found in slices.values())
    opening = next(iter(slices.values()))
    start = opening.entry_path, opening.first_line
    return TableDigest(written, parts, first_words, highest, tuple(few_languages), *start)


def _in_slice(
    file: XmlFile,
    is_first: bool,
    roles: Mapping[str, Role],
    targets: Targets,
    schema_file: SchemaFile | None,
) -> tuple[list[Finding], dict[str, TableDigest]]:
    declarations = schema_file.declarations() if schema_file else {}
    is_walked = declarations or any(role is not Role.NAMES_ONLY for role in roles.values())
    root = group_by_path([file.document.root] if is_walked else [])
    return (
        [*schema.faults(file, root, schema_file, is_first=is_first)] if schema_file else [],
        {
            kind: _of_table(file, root, kind, role, targets, declarations)
            for kind, role in roles.items()
        },
    )


def _of_table(
    file: XmlFile,
    root: PathGroup,
    kind: str,
    role: Role,
    targets: Targets,
    declared: Mapping[str, Declaration],
) -> TableDigest:
    elements, written = listing_in(file.document.root, kind, role is Role.MERGING)
    numbers = 0, len(elements)
    found = TableDigest(written, {UNPLACED: SliceDigest(numbers)})
    # An entry that lies too deep is none for the table, but shows what is wrong.
    anywhere = file.document.root.iterdescendants("{*}" + entry_tag_of(kind))
    if (first := elements[0] if elements else next(anywhere, None)) is not None:
        path = "/".join(map(tag_of, reversed([first, *first.iterancestors()])))
        # So near the top, lxml's own count is right, and spares scanning the text.
        found = found._replace(entry_path=path, first_line=first.sourceline or 1)
    if kind == TEXT:
        return found._replace(few_languages=files.with_few_languages(elements))
    nameless = (number for number, name in enumerate(written.ids()) if not name)
    first_words = {}
    for number in nameless if kind in TABLE_FILES else ():
        entry = last_definition([XmlOrigin(file, elements[number])])
        first_words[number] = entry.key
    if role is Role.NAMES_ONLY or not elements:
        return found._replace(first_words=first_words)
    depth = len([*elements[0].iterancestors()])
    groups = [group for group in root.below() if len(group.tags) > depth]
    fields = [group for group in groups if len(group.tags) == depth + 1]
    part = SliceDigest(
        numbers,
        *uses.names_at(groups, kind, targets),
        tables.longest_lists(groups, kind),
        tuple(sorted({group.tag for group in fields if group.tag in declared})),
        values.faults_in(file, kind, elements, fields, declared),
    )
    highest = sampling.highest_numbers(fields, elements)
    return found._replace(parts={UNPLACED: part}, first_words=first_words, highest=highest)
