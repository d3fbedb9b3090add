"""The one pass over each file."""

from modkit.checks.xml.queries import FileQueries, of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.games.oldworld.checks import files, values
from modkit.games.oldworld.checks.catalogue import Digest, OldWorldCatalogue, SliceDigest
from modkit.games.oldworld.data.merge import named_elements
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.xml.entries import XmlFile
from modkit.xml.index import WrittenIds, packed
from parsers.xml.document import child_tags
from parsers.xml.grouping import group_by_path
from parsers.xml.slices import UNPLACED
from schemas.oldworld.meanings import TEXT_TABLES


def catalogues(
    data: OldWorldData, stock: OldWorldData
) -> tuple[OldWorldCatalogue, OldWorldCatalogue]:
    top = data.layers[-1]
    queries = {
        source: of_file(_digest, source, kind.name in TEXT_TABLES, source.layer == top)
        for view in (data, stock)
        for kind in view.kinds()
        for source in view.sources(kind.name)
    }
    digests = dict(zip(queries, FileQueries.of(data.files).attempt(queries.values()), strict=True))
    return OldWorldCatalogue(data, digests), OldWorldCatalogue(stock, digests)


def _digest(file: SlicedFile, is_text: bool, is_checked: bool) -> Digest:
    slices = file.each_slice("Entry", _in_slice, is_text, is_checked)
    first, *_ = every = slices.values()
    return Digest(
        WrittenIds.joined(found.written for found in every),
        tuple(sorted({tag for found in every for tag in found.fields})),
        tuple(dict.fromkeys(tag for found in every for tag in found.template_fields)),
        first.has_mark,
        {at: found.parts[UNPLACED] for at, found in slices.items()},
        first.form,
        [fault for found in every for fault in found.faults],
    )


def _in_slice(file: XmlFile, is_first: bool, is_text: bool, is_checked: bool) -> Digest:
    entries = [*named_elements(file.document.root)]
    templates = [entry for name, entry in entries if not name]
    named = [entry for name, entry in entries if name]
    groups = group_by_path(named) if is_checked and not is_text else None
    tags = [group.tag for group in groups.inner.values()] if groups else child_tags(named)
    used = tuple(sorted(set(tags)))
    faults = [*values.nameless(file, entries, is_first=is_first)] if is_checked else []
    references = values.references(groups) if groups else {}
    return Digest(
        WrittenIds(packed(name for name, _ in entries), len(entries)),
        used,
        tuple(child_tags(templates)),
        bool(file.document.encoding.mark),
        {UNPLACED: SliceDigest(len(entries), used, references)},
        [*files.form(file)] if is_checked and is_first else [],
        [*faults, *(values.faults(file, groups) if groups else ())],
    )
