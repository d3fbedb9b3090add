"""Fields that the game does not read, and names that lead nowhere."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from modkit.base.grouping import grouped_by
from modkit.checks.xml.batches import FileQuery
from modkit.checks.xml.element_findings import flag, suggested_fix
from modkit.checks.xml.queries import of_entries
from modkit.checks.xml.spelling import NearMatch
from modkit.games.oldworld.checks import languages
from modkit.games.oldworld.checks.catalogue import OldWorldCatalogue, SliceDigest
from modkit.games.oldworld.checks.game_version import Found, MaybeOtherVersion
from modkit.games.oldworld.checks.values import UNKNOWN_FIELD, is_read, located
from modkit.games.oldworld.data.merge import ID_FIELD
from modkit.games.oldworld.data.targets import Target
from modkit.model.findings import Finding, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.layers import LayerFile
from parsers.xml.document import text_of
from parsers.xml.grouping import Tags
from schemas.oldworld.meanings import ANNOTATION_TAGS, TEXT_TABLES

DANGLING = warning(
    "dangling-reference", "Nothing is called {value}, so the game skips it.", "{advice}"
)
WRONG_KIND = warning(
    "wrong-kind",
    "{value} is in the table {found}, but <{tag}> wants one from {target}.",
    "{advice}",
)


class BadReference(NamedTuple):
    """A name that the table which its field refers to lacks."""

    tags: Tags
    name: str
    target: str
    found: str | None
    """The kind that has it."""


_Matches = dict[BadReference, NearMatch]


def findings(mod: OldWorldCatalogue, stock: OldWorldCatalogue) -> Iterator[Found]:
    # A table that the game lacks has one finding of its own, or is a DLL's business.
    files = {kind: mod.top_layer(kind) for kind in mod.kinds if kind in stock.data.spellings}
    declared = {kind: _declared(mod, stock, kind) for kind in files if files[kind]}
    broken = _bad_references_by_file(mod, stock, declared)
    faults, queries = list[Finding](), list[FileQuery[Sequence[Found]]]()
    for kind, fields in declared.items():
        for _, digest in files[kind]:
            faults += (fault for tag, fault in digest.faults if tag is None or tag in fields)
        if kind in TEXT_TABLES:
            queries += languages.queries(mod, kind)
            continue
        used = {tag for _, digest in files[kind] for tag in digest.fields}
        odd = mod.near_matches(kind, sorted(used.difference(fields)), among=fields)
        for source, digest in files[kind]:
            asked = {}
            for (at, part), here in zip(digest.parts.items(), broken[source], strict=True):
                unknown = {tag: odd[tag] for tag in part.fields if tag not in fields}
                if unknown or here:
                    search = part.search_for([*unknown, *(bad.name for bad in here)])
                    asked[at] = search, unknown, here
            if asked:
                queries.append(of_entries(_explain, source, asked))
    return chain(faults, mod.queries.findings(queries))


def _bad_references_by_file(
    mod: OldWorldCatalogue, stock: OldWorldCatalogue, declared: Mapping[str, Sequence[str]]
) -> dict[LayerFile, list[_Matches]]:
    """By slice. Worked out again only for a changed one, until some identifier changes."""
    context = mod.outline, stock.fingerprint
    files = {
        source: (kind, [*digest.parts.values()])
        for kind in declared
        if kind not in TEXT_TABLES
        for source, digest in mod.top_layer(kind)
    }

    def work_out(new: Sequence[LayerFile]) -> Iterator[list[_Matches]]:
        asked = [(source, *files[source]) for source in new]
        places = {(kind, tags) for _, kind, parts in asked for p in parts for tags in p.references}
        targets = stock.targets(places)

        def in_slice(where: Hashable, kind: str, part: SliceDigest) -> list[BadReference]:
            return mod.data.files.remember(
                (BadReference, where),
                (part.references, context),
                lambda: [*_bad_references(mod, stock, kind, part, targets, declared[kind])],
            )

        found = [
            [in_slice((source, number), kind, part) for number, part in enumerate(parts)]
            for source, kind, parts in asked
        ]
        by_target = grouped_by(chain(*chain(*found)), lambda bad: bad.target)
        near = {t: mod.near_matches(t, [bad.name for bad in its]) for t, its in by_target.items()}
        for file in found:
            yield [{bad: near[bad.target][bad.name] for bad in some} for some in file]

    inputs = {source: (context, mod.data.files.fingerprint(source.path)) for source in files}
    return mod.data.files.remember_each("bad references", inputs, work_out)


def _declared(mod: OldWorldCatalogue, stock: OldWorldCatalogue, kind: str) -> list[str]:
    """The game's fields, and those that a mod's own template adds for its DLL."""
    in_use = (tag for _, digest in stock.digests(kind) for tag in digest.fields)
    templates = (
        tag
        for _, digest in stock.digests(kind) + mod.digests(kind)
        for tag in digest.template_fields
    )
    return sorted({ID_FIELD, *ANNOTATION_TAGS, *in_use, *templates})


def _bad_references(
    mod: OldWorldCatalogue,
    stock: OldWorldCatalogue,
    kind: str,
    part: SliceDigest,
    targets: Mapping[tuple[str, Tags], Target | None],
    declared: Collection[str],
) -> Iterator[BadReference]:
    """By what the game's own values in the same place refer to."""
    for tags, names in part.references.items():
        target = targets[kind, tags]
        if target is None or target.kind is None or tags[0] not in declared:
            continue
        for name in mod.index(target.kind).lacks(names):
            found = next(mod.kinds_of(name), None)
            is_wrong_kind = (
                target.is_one_kind
                and found in stock.data.spellings
                and not {found, target.kind} <= set(TEXT_TABLES)
            )
            if name not in mod.excused and (found is None or is_wrong_kind):
                yield BadReference(tags, name, target.kind, found)


def _explain(
    file: XmlFile, _: int, unknown: Mapping[str, NearMatch], broken: _Matches
) -> list[Found]:
    found: list[Found] = []
    by_place = {(bad.tags, bad.name): bad for bad in broken}
    names, leaf_tags = {bad.name for bad in broken}, {bad.tags[-1] for bad in broken}
    strays = {e for tag in unknown for e in file.document.root.iter("{*}" + tag)}
    for element in file.document.root.iter(*("{*}" + tag for tag in (*leaf_tags, *unknown))):
        is_suspect = (element.text or "").strip() in names or len(element) or element in strays
        if not (place := is_suspect and located(element)):
            continue
        name = text_of(element)
        origin, tag = XmlOrigin(file, element), place.tags[0]
        if place.tags == (tag,) and tag in unknown:
            hint, fix = suggested_fix(origin, unknown[tag].suggestion, of_tag=True)
            finding = flag(UNKNOWN_FIELD, origin, place.subject, fix, advice=hint)
            found.append(MaybeOtherVersion(finding, tag, unknown[tag]))
        elif (bad := by_place.get((place.tags, name))) and is_read(place.field):
            hint, fix = suggested_fix(origin, broken[bad].suggestion)
            words = {"value": name, "found": bad.found, "target": bad.target, "advice": hint}
            finding_type = WRONG_KIND if bad.found else DANGLING
            finding = flag(finding_type, origin, f"{place.subject}={name}", fix, **words)
            found.append(finding if bad.found else MaybeOtherVersion(finding, name, broken[bad]))
    return found
