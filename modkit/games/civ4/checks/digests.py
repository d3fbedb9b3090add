"""The one pass over each file."""

from collections.abc import Mapping
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from modkit.checks.xml.queries import FileQueries, of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.civ4.availability.fields import columns_of
from modkit.games.civ4.checks import (
    letters,
    outside_values,
    sampling,
    schema,
    tables,
    tags,
    texts,
    uses,
    values,
)
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Digest, SliceDigest
from modkit.games.civ4.checks.schema_files import SchemaFile, schema_of
from modkit.games.civ4.data.dll_reading.lookups import Lookups
from modkit.games.civ4.data.entries import entry_elements, entry_tag_of, last_definition
from modkit.games.civ4.data.indexing import listing_in
from modkit.games.civ4.data.tables import Civ4Data
from modkit.model.findings import Finding
from modkit.storage.contents import fingerprint_of
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.layers import LayerFile
from parsers.civ4.xdr import Declarations
from parsers.xml.document import tag_of
from parsers.xml.grouping import PathGroup, group_by_path
from parsers.xml.sliced_document import entries_in
from schemas.civ4.editions import Targets
from schemas.civ4.tables import TABLE_FILES, TEXT


class Role(Enum):
    """How much of a table's files the checks look at."""

    NAMES_ONLY = auto()
    REPLACING = auto()
    """Its entries refer to others, and a repeated one replaces the earlier."""
    MERGING = auto()


class _InSlice(NamedTuple):
    """What the pass finds in one slice."""

    form: list[Finding]
    raw_letters: letters.RawLetters | None
    tables: dict[str, SliceDigest]


def catalogue(data: Civ4Data) -> Civ4Catalogue:
    roles: dict[LayerFile, dict[str, Role]] = {}
    validated: set[LayerFile] = set()
    for kind in data.kinds():
        if kind.name == data.main_kind(kind.name):
            role = _role_of(data, kind.name)
            for source in data.sources(kind.name):
                roles.setdefault(source, {})[kind.name] = role
            validated.update(data.sources(kind.name) if kind.is_read else ())
    reading, typed = data.assets.code.reading, data.assets.table_files
    digests = FileQueries.of(data.files).attempt(
        of_file(
            _digest,
            source,
            kinds,
            data.edition.targets,
            {kind: reading.lookups(kind) for kind in kinds if reading and kind in typed},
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
    file: SlicedFile,
    roles: Mapping[str, Role],
    targets: Targets,
    lookups: Mapping[str, Lookups],
    schema_file: SchemaFile | None,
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

    slices = file.each_slice(tag, _in_slice, roles, targets, lookups, schema_file, suits=suits)
    faults = [fault for found in slices.values() for fault in found.form]
    if schema_file and not schema_file.is_xsd:
        faults = [*schema.folded(faults, schema_file.name)]
    if raw := [found.raw_letters for found in slices.values() if found.raw_letters]:
        faults.append(letters.as_finding(file.source, raw))
    by_kind = {k: {at: found.tables[k] for at, found in slices.items()} for k in roles}
    keys = [key for part in by_kind.get(TEXT, {}).values() for key in part.written.ids() if key]
    return Digest(faults, by_kind, len(keys) > len(set(keys)))


def _in_slice(
    file: XmlFile,
    is_first: bool,
    roles: Mapping[str, Role],
    targets: Targets,
    lookups: Mapping[str, Lookups],
    schema_file: SchemaFile | None,
) -> _InSlice:
    declarations = schema_file.declarations() if schema_file else {}
    is_walked = declarations or any(role is not Role.NAMES_ONLY for role in roles.values())
    root = group_by_path([file.document.root] if is_walked else [])
    form = [*schema.faults(file, root, schema_file, is_first=is_first)] if schema_file else []
    if is_shown := schema_file and (is_walked or TEXT in roles):
        form += letters.faults(file, has_markup=TEXT in roles)
    return _InSlice(
        form,
        letters.raw_letters(file) if is_shown else None,
        {
            kind: _of_table(file, root, kind, role, targets, lookups.get(kind), declarations)
            for kind, role in roles.items()
        },
    )


def _of_table(
    file: XmlFile,
    root: PathGroup,
    kind: str,
    role: Role,
    targets: Targets,
    lookups: Lookups | None,
    declared: Declarations,
) -> SliceDigest:
    """There are `lookups` only if the mod has C++."""
    elements, written = listing_in(file.document.root, kind, role is Role.MERGING)
    # An entry that lies too deep is none for the table, but shows what is wrong.
    anywhere = file.document.root.iterdescendants("{*}" + entry_tag_of(kind))
    first = elements[0] if elements else next(anywhere, None)
    path = [] if first is None else [*map(tag_of, [first, *first.iterancestors()])][::-1]
    # So near the top, lxml's own count is right, and spares scanning the text.
    line = 1 if first is None else first.sourceline or 1
    nameless = {n: XmlOrigin(file, elements[n]) for n, name in enumerate(written.ids()) if not name}
    first_words = {n: last_definition([o]).key for n, o in nameless.items() if kind in TABLE_FILES}
    found = SliceDigest(written, "/".join(path), line, first_words)
    if kind == TEXT:
        return found._replace(
            few_languages=texts.with_few_languages(elements),
            faults=texts.without_keys(nameless),
            names_fingerprint=_fingerprint({TEXT: written.packed}),
        )
    if role is Role.NAMES_ONLY or not elements:
        return found
    below = root.below()
    groups = [group for group in below if len(group.tags) >= len(path)]
    holders = [group for group in below if len(group.tags) == len(path) - 1]
    fields = [group for holder in holders for group in holder.inner.values()]
    own_targets = uses.targets_in(fields, lookups) if lookups else {}
    references, naming_tags = uses.names_at(groups, kind, {**targets, **own_targets})
    columns = columns_of(kind, elements)
    return found._replace(
        columns=columns,
        columns_fingerprint=_fingerprint(columns),
        names_fingerprint=_fingerprint(references),
        faults=values.faults_in(file, kind, elements, holders, declared),
        references=references,
        naming_tags=naming_tags,
        outside_values=outside_values.values_at(groups),
        longest_lists=tables.longest_lists(groups, kind),
        declared_fields=tuple(sorted({group.tag for group in fields if group.tag in declared})),
        filled=() if lookups is None else tags.filled_paths(groups, len(path)),
        own_targets=own_targets,
        highest=sampling.highest_numbers(fields, elements),
    )


def _fingerprint(texts: Mapping[str, str]) -> str:
    return fingerprint_of("\x02".join(chain(*texts.items())).encode())
