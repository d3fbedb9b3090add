"""Names that the loaded game does not know: slips, or signs of a mod for another version."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from modkit.base.errors import Place
from modkit.base.words import counted
from modkit.checks.xml.spelling import NearMatch
from modkit.games.oldworld.checks.own_names import OwnNames
from modkit.model.findings import Finding, warning

# Fewer uses than this are shown one by one, since they may as well be mistakes.
_TELLING_COUNT = 10

OTHER_VERSION = warning(
    "other-game-version",
    "This mod seems made for another version of the game or for DLC: it uses {count} "
    "that this one lacks, such as {examples}. The game skips those.",
    "Check it against the version that it is for. --all lists them.",
)


class Stranger(NamedTuple):
    finding: Finding
    name: str
    near_match: NearMatch


class Clash(NamedTuple):
    """Another version of the game may lack the entry that the mod adds again."""

    finding: Finding


class Strangers:
    def __init__(self, own: OwnNames) -> None:
        self._own = own
        self._met: list[Stranger] = []
        self._whole_files: dict[str, Finding] = {}
        self._clashes: list[Finding] = []

    def among(self, found: Iterable[Finding | Stranger | Clash]) -> Iterator[Finding]:
        """Keep the strangers and clashes for later, and pass on the rest."""
        for item in found:
            if isinstance(item, Stranger):
                self._met.append(item)
            elif isinstance(item, Clash):
                self._clashes.append(item.finding)
            else:
                yield item

    def meet_table(self, name: str, finding: Finding) -> None:
        self._whole_files[name] = finding

    def findings(self, mod: Place) -> Iterator[Finding]:
        uses = Counter(stranger.name for stranger in self._met)
        # A name that is written the same way twice is meant, unless only its case is new.
        near_matches = {stranger.name: stranger.near_match for stranger in self._met}
        slips = {
            name
            for name, near_match in near_matches.items()
            if near_match.is_miscased or (near_match.is_slip and uses[name] == 1)
        }
        if len(self._met) + len(self._whole_files) >= _TELLING_COUNT:
            slips |= self._own.among(
                {n: like for n, like in near_matches.items() if n not in slips}
            )
        foreign = [
            *dict.fromkeys(
                [*(s.name for s in self._met if s.name not in slips), *self._whole_files]
            )
        ]
        is_other_version = (
            len(foreign) > 1 and sum(uses[name] or 1 for name in foreign) >= _TELLING_COUNT
        )
        if is_other_version:
            yield OTHER_VERSION.at(
                mod,
                subject="mod",
                count=counted(len(foreign), "name"),
                examples=", ".join(foreign[:3]),
            )
        yield from (
            replace(finding, is_hidden=is_other_version)
            for finding in (*self._whole_files.values(), *self._clashes)
        )
        for finding, name, _ in self._met:
            is_hidden = is_other_version and name not in slips
            yield replace(finding, is_hidden=True, advice="", fix=None) if is_hidden else finding
