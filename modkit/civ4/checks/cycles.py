"""Prerequisites that run in a circle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from modkit.checks.cycles import cycles_in
from modkit.civ4.checks.catalogue import Civ4Catalogue
from modkit.civ4.ledgers import Standing, in_effect
from modkit.findings import Finding, error
from modkit.xml.checking.flagging import flag
from modkit.xml.checking.roster import Roster, packed, unpacked
from modkit.xml.checking.sliced import SlicedFile
from modkit.xml.checking.studies import of_all_sliced
from modkit.xml.entries import XmlFile, XmlOrigin
from parsers.xml.document import text_of
from parsers.xml.slices import Slice
from schemas.civ4.references import PREREQUISITE_FIELDS

CYCLE = error(
    "prerequisite-cycle",
    "These need each other, and the game follows them without end: {chain}.",
    "Remove one of the links.",
)


def findings(mod: Civ4Catalogue) -> Iterator[Finding]:
    studies = []
    for kind in PREREQUISITE_FIELDS:
        ledger = mod.ledgers[kind]
        standings = [
            {at: part.share_of(ledger.standing(source)) for at, part in contents.parts.items()}
            for source, contents in mod.contents(kind)
        ]
        if standings:
            order = packed(ledger.roster.ids)
            studies.append(of_all_sliced(_cycles, ledger.ids, kind, standings, order))
    return mod.studies.findings(studies)


def _cycles(
    files: Sequence[SlicedFile], kind: str, standings: Sequence[dict[Slice, Standing]], order: str
) -> list[Finding]:
    positions = Roster(unpacked(order)).positions
    links: dict[str, dict[str, tuple[SlicedFile, Slice, Standing]]] = {
        name: {} for name in positions
    }
    for file, slices in zip(files, standings, strict=True):
        asked = {at: (kind, standing) for at, standing in slices.items()}
        for at, pairs in file.in_slices(_packed_links, asked).items():
            words = unpacked(pairs)
            for name, needed in zip(words[::2], words[1::2], strict=True):
                links.setdefault(name, {})[needed] = file, at, slices[at]
    found = []
    for cycle in cycles_in({name: list(needed) for name, needed in links.items()}):
        # Tables run from early to late, so the link that leaps furthest ahead is the slip.
        name, needed = max(
            pairwise(cycle), key=lambda ends: positions[ends[1]] - positions[ends[0]]
        )
        file, at, standing = links[name][needed]
        blamed = dict(_links(file.excerpt([at]), kind, standing))[name, needed]
        subject, chain = ",".join(sorted(set(cycle))), " needs ".join(cycle)
        found.append(flag(CYCLE, blamed, subject, chain=chain, value=needed))
    return found


def _packed_links(file: XmlFile, kind: str, standing: Standing) -> str:
    return packed(word for link, _ in _links(file, kind, standing) for word in link)


def _links(
    file: XmlFile, kind: str, standing: Standing
) -> Iterator[tuple[tuple[str, str], XmlOrigin]]:
    """Each entry with one that it needs, and where that is written."""
    fields = ["{*}" + tag for tag in PREREQUISITE_FIELDS[kind]]
    for name, entry in in_effect(file, kind, standing):
        for holder in (e for field in entry.element.iterchildren(*fields) for e in field.iter("*")):
            yield (name, text_of(holder)), XmlOrigin(file, holder)
