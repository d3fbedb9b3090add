"""Names that the loaded game does not know: typos, or signs of a mod for another version."""

from collections import Counter
from collections.abc import Iterator, Sequence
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


class MaybeOtherVersion(NamedTuple):
    """A finding that may only mean that the mod was made for another version of the game."""

    finding: Finding
    name: str = ""
    """What this version lacks. Nothing where it has an entry that the mod adds again."""
    near_match: NearMatch | None = None
    """None if the name is a table's."""


Found = Finding | MaybeOtherVersion


def judged(found: Sequence[Found], own: OwnNames, mod: Place) -> Iterator[Finding]:
    """If the mod seems to be for another version, one finding says so and the rest are hidden."""
    yield from (each for each in found if isinstance(each, Finding))
    doubtful = [each for each in found if isinstance(each, MaybeOtherVersion)]
    tables = {name: finding for finding, name, match in doubtful if name and not match}
    matches = {name: match for _, name, match in doubtful if match}
    uses = Counter(name for _, name, match in doubtful if match)
    # A name that is written the same way twice is meant, unless only its case is new.
    typos = {n for n, near in matches.items() if near.is_miscased or (near.is_typo and uses[n] < 2)}
    if uses.total() + len(tables) >= _TELLING_COUNT:
        typos |= own.among({name: match for name, match in matches.items() if name not in typos})
    foreign = [*dict.fromkeys([*(name for name in uses if name not in typos), *tables])]
    is_other = len(foreign) > 1 and sum(uses[name] or 1 for name in foreign) >= _TELLING_COUNT
    if is_other:
        count, examples = counted(len(foreign), "name"), ", ".join(foreign[:3])
        yield OTHER_VERSION.at(mod, subject="mod", count=count, examples=examples)
    for finding in (*tables.values(), *(each.finding for each in doubtful if not each.name)):
        yield replace(finding, is_hidden=is_other)
    for finding, name, _ in (each for each in doubtful if each.near_match):
        is_hidden = is_other and name not in typos
        yield replace(finding, is_hidden=True, advice="", fix=None) if is_hidden else finding
