"""The names in the L-system files, which tell the executable where to draw which model."""

from collections.abc import Iterator, Mapping, Sequence

from modkit.base.words import counted
from modkit.checks.xml.element_findings import flag, splice_fix, step_to
from modkit.checks.xml.queries import of_file
from modkit.checks.xml.sliced import SlicedFile
from modkit.checks.xml.spelling import suggest
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock
from modkit.games.civ4.data.entries import entry_elements
from modkit.model.findings import Finding, note
from modkit.xml.entries import XmlOrigin
from modkit.xml.index import packed, unpacked
from modkit.xml.layers import LayerFile
from parsers.xml import edits
from parsers.xml.document import Element, text_of
from schemas.civ4.references import LSYSTEM_CLASSES, LSYSTEM_FILES, LSYSTEM_LEFTOVERS

UNKNOWN = note(
    "lsystem-name",
    "There is no {kind} called {value}, which this file names {uses}. The model is never drawn "
    "for it, and the game gives no error.",
    "{advice}",
)


def findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    """A name of the game's that the mod has dropped costs no model, so it is left alone."""
    kinds = [k for k in LSYSTEM_CLASSES.values() if mod.digests(k) and not mod.problems_of(k)]
    known = {kind: (packed(mod.index(kind).ids), stock.ids.get(kind, "")) for kind in kinds}
    broken = {problem.place.file for problem in mod.problems()}
    sources = mod.data.assets.present(*(f"xml/{path.lower()}" for path in LSYSTEM_FILES))
    own = (source for source in sources if source.is_own and source.path not in broken)
    return mod.queries.findings(
        of_file(_unknown_names, source, known, _kinds_in(mod, source)) for source in own
    )


def _kinds_in(mod: Civ4Catalogue, source: LayerFile) -> list[str]:
    others = (kind.name for kind in mod.data.kinds() if kind.name not in mod.data.assets.kinds)
    return [kind for kind in others if source in mod.data.sources(kind)]


def _unknown_names(
    sliced: SlicedFile, known: Mapping[str, tuple[str, str]], kinds: Sequence[str]
) -> list[Finding]:
    file, found = sliced.whole, []
    allowed = {kind: {*unpacked(own), *unpacked(games)} for kind, (own, games) in known.items()}
    uses: dict[tuple[str, str], list[Element]] = {}
    for element in file.document.root.iterdescendants("{*}Attribute"):
        kind = LSYSTEM_CLASSES.get(element.get("Class", ""), "")
        for name in map(_bare, text_of(element).split(",")) if kind in allowed else ():
            if name not in allowed[kind] and not _is_no_type(name):
                uses.setdefault((kind, name), []).append(element)
    for (kind, name), elements in uses.items():
        fix, advice = None, "Correct it, or remove it."
        if meant := suggest(name, unpacked(known[kind][0])):
            splices = (
                splice
                for e in dict.fromkeys(elements)
                for splice in edits.set_text(file.document, e, _renamed(e, name, meant.name))
            )
            fix = splice_fix(file, splices, is_certain=meant.is_certain)
            advice = f"Did you mean {meant.name}?"
        words = {"kind": kind, "value": name, "uses": counted(len(elements), "time")}
        subject, first = f"{file.source.path.name}/{name}", XmlOrigin(file, elements[0])
        finding = flag(UNKNOWN, first, subject, fix, advice=advice, **words)
        found.append(finding.about(*_address_of(first.element, kinds)))
    return found


def _address_of(attribute: Element, kinds: Sequence[str]) -> tuple[str, str]:
    """These entries have no Type, and go by their numbers."""
    *inner, entry, root = (attribute, *attribute.iterancestors())
    for kind in kinds:
        if entry in (entries := entry_elements(kind, root)):
            return f"{kind}:{entries.index(entry) + 1}", "/".join(map(step_to, reversed(inner)))
    return "", ""


def _bare(item: str) -> str:
    return item.strip().removeprefix("!").strip()


def _is_no_type(name: str) -> bool:
    return name in ("", *LSYSTEM_LEFTOVERS) or name.startswith("NO_") or name.endswith("_ALL")


def _renamed(attribute: Element, old: str, new: str) -> str:
    items = text_of(attribute).split(",")
    text = ",".join(item.replace(old, new) if _bare(item) == old else item for item in items)
    return edits.escape(text, ascii_only=True)
