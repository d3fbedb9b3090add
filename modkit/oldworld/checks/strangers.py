"""Names that the loaded game does not know: slips, or signs of a mod for another version."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from modkit.errors import Place
from modkit.findings import Finding, FindingType, warning
from modkit.rules.rule import counted
from modkit.xml.entries import XmlOrigin
from modkit.xml.flagging import flag, is_slip, respelling

# Fewer uses than this are shown one by one, since they may as well be mistakes.
_TELLING_COUNT = 10

OTHER_VERSION = warning(
    "other-game-version",
    "This mod seems made for another version of the game or for DLC: it uses {count} "
    "that this one lacks, such as {examples}. The game skips those.",
    "Check it against the version that it is for. --all lists them.",
)


@dataclass(frozen=True)
class Stranger:
    finding: FindingType
    origin: XmlOrigin
    subject: str
    name: str
    known: Collection[str]
    is_tag: bool


class Strangers:
    def __init__(self) -> None:
        self._met: list[Stranger] = []
        self._whole_files: dict[str, Finding] = {}
        self._clashes: list[Finding] = []

    def meet(
        self,
        finding: FindingType,
        origin: XmlOrigin,
        subject: str,
        name: str,
        known: Collection[str],
        *,
        is_tag: bool = False,
    ) -> None:
        self._met.append(Stranger(finding, origin, subject, name, known, is_tag))

    def meet_table(self, name: str, finding: Finding) -> None:
        self._whole_files[name] = finding

    def meet_clash(self, finding: Finding) -> None:
        """Another version of the game may lack the entry that the mod adds again."""
        self._clashes.append(finding)

    def findings(self, mod: Place) -> Iterator[Finding]:
        uses = Counter(stranger.name for stranger in self._met)
        # A name that is written the same way twice is meant, unless only its case is new.
        rare = {s.name: s for s in self._met if uses[s.name] == 1}
        slips = {name for name, stranger in rare.items() if is_slip(name, stranger.known)}
        for name, stranger in {s.name: s for s in self._met}.items():
            if name.lower() in map(str.lower, stranger.known):
                slips.add(name)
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
        for stranger in self._met:
            is_hidden = is_other_version and stranger.name not in slips
            hint, fix = (
                ("", None)
                if is_hidden
                else respelling(stranger.origin, stranger.known, of_tag=stranger.is_tag)
            )
            values = {"advice": hint} | ({} if stranger.is_tag else {"value": stranger.name})
            yield replace(
                flag(stranger.finding, stranger.origin, stranger.subject, fix, **values),
                is_hidden=is_hidden,
            )
