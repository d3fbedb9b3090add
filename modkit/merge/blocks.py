"""A scenario's text files, merged by block, by line and by the cells between commas."""

from collections import Counter
from collections.abc import Hashable, Sequence
from textwrap import dedent

from rapidfuzz.distance import Levenshtein

from modkit.base.sequences import identities, unique_matches
from modkit.merge.conflicts import Conflict, Resolver, ThreeWay, each_present
from modkit.merge.lines import line_end_of, lines_of, with_end
from modkit.merge.order import merged_order
from parsers.blocks import Block, cut_into_blocks
from parsers.civ4.worldbuilder_privacy import without_secrets
from parsers.text import LINE_END

_MIN_SIMILARITY = 0.5
_KEYED = "\0"
"""Put before a key, so that it differs from any text."""


def merge_blocks(name: str, texts: ThreeWay[str], resolver: Resolver) -> str:
    newline = line_end_of(texts)
    ended = texts.each(lambda text: text if text.endswith(("\r", "\n")) else text + newline)
    blocks = ended.each(lambda text: cut_into_blocks(lines_of(text)))
    merged = _BlockMerger(name, newline, resolver).merge_inner(blocks, ())
    return merged if ended.mine == texts.mine else merged.removesuffix(newline)


class _BlockMerger:
    """Merges the blocks of one file, with a conflict for the smallest thing that both changed."""

    def __init__(self, name: str, newline: str, resolver: Resolver) -> None:
        self._name, self._newline, self._referee = name, newline, resolver

    def merge_inner(self, blocks: ThreeWay[Block], path: tuple[str, ...]) -> str:
        children = blocks.each(lambda block: block.inner)
        keys = _identities(children)
        rows = ThreeWay(
            *(dict(zip(*pair, strict=True)) for pair in zip(keys, children, strict=True))
        )
        merged = {}
        for key in rows.mine | rows.theirs:
            if text := self._merge(ThreeWay(*(side.get(key) for side in rows)), path):
                merged[key] = text
        return "".join(map(merged.__getitem__, merged_order(keys, merged)))

    def _merge(self, blocks: ThreeWay[Block | None], path: tuple[str, ...]) -> str:
        original, mine, theirs = blocks
        bare = each_present(blocks, _bare)
        if not (side := bare.winner):
            known = mine or theirs
            assert known
            path = (*path, (original or known).title)
            if original and mine and theirs and all(b.inner for b in (original, mine, theirs)):
                return self.merge_inner(ThreeWay(original, mine, theirs), path)
            cells = bare.each(lambda text: (text or "").split(","))
            if all(blocks) and not known.inner and len({*map(len, cells)}) == 1:
                return self._merge_cells(cells, path) + self._newline
            shown = each_present(bare, lambda text: dedent(text).strip())
            side = self._referee.resolve(self._conflict(path, shown, bare))
        if (block := blocks.of(side)) is mine:
            return mine.text if mine else ""
        return "".join(
            with_end(line, self._newline) for line in lines_of(block.text if block else "")
        )

    def _merge_cells(self, cells: ThreeWay[list[str]], path: tuple[str, ...]) -> str:
        merged = []
        for number, cell in enumerate((ThreeWay(*each) for each in zip(*cells, strict=True)), 1):
            if not (side := cell.winner or cell.each(str.strip).winner):
                key, is_named, _ = cell.mine.strip().partition("=")
                column = [f"column {number}"] * (len(cells.mine) > 1)
                where = (*path[:-1], key) if is_named else (*path, *column)
                conflict = self._conflict(where, cell.each(str.strip), cells.each(",".join))
                side = self._referee.resolve(conflict)
            merged.append(cell.of(side))
        return ",".join(merged)

    def _conflict(
        self, path: Sequence[str], values: ThreeWay[str | None], sources: ThreeWay[str | None]
    ) -> Conflict:
        return Conflict(
            self._name,
            path[0] or self._name,
            "/".join(path[1:]),
            each_present(values, without_secrets),
            sources.each(lambda text: dedent(without_secrets(text or ""))),
        )


def _bare(block: Block) -> str:
    return LINE_END.sub("\n", block.text).rstrip("\n")


def _identities(children: ThreeWay[Sequence[Block]]) -> ThreeWay[Sequence[Hashable]]:
    """A block's key if that is unique, else its position in the original, else its contents."""
    counts = children.each(lambda side: Counter(block.key for block in side))
    vague = {"", *(key for count in counts for key, times in count.items() if times > 1)}

    def token(block: Block) -> str:
        return _bare(block) if block.key in vague else _KEYED + block.key

    def identify(blocks: Sequence[Block]) -> Sequence[Hashable]:
        own = [*map(token, blocks)]
        traced = identities(own, _former_positions(old, own, children.original, blocks))
        return [name if name[:1] == _KEYED else traced[n] for n, name in enumerate(own)]

    old = [*map(token, children.original)]
    return children.each(identify)


def _former_positions(
    old: Sequence[str], new: Sequence[str], before: Sequence[Block], after: Sequence[Block]
) -> dict[int, int]:
    former = unique_matches(old, new)
    unique = {new[j] for j in former}
    start = first = 0
    for end, last, length in Levenshtein.opcodes(old, new, score_hint=64).as_matching_blocks():
        gone = [i for i in range(start, end) if old[i] not in unique and old[i][:1] != _KEYED]
        came = [j for j in range(first, last) if new[j] not in unique and new[j][:1] != _KEYED]
        if len(gone) == len(came) and not any(before[i].inner for i in gone):
            former |= dict(zip(came, gone, strict=True))  # A row's position is its meaning.
        else:
            for i in gone:
                best = max(came, key=lambda j: _similarity(before[i], after[j]), default=None)
                if best is not None and _similarity(before[i], after[best]) >= _MIN_SIMILARITY:
                    former[best] = i
                    came.remove(best)
        former |= {last + step: end + step for step in range(length)}
        start, first = end + length, last + length
    return former


def _similarity(one: Block, other: Block) -> float:
    """The share of the lines, or of the cells of one line, that are the same."""
    first, second = (
        [*map(_bare, block.inner[1:-1])] or _bare(block).split(",") for block in (one, other)
    )
    return Levenshtein.normalized_similarity(first, second)
