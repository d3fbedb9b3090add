"""A binary save, merged by setting the values that one side changed in the other side's file."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from modkit.base.errors import ModkitError
from modkit.base.progress import stoppable
from modkit.merge.conflicts import Conflict, Resolver, Side, ThreeWay
from modkit.model.address import Address
from modkit.model.changes import SetText
from modkit.model.nodes import Node, in_words
from modkit.model.paths import locate, path_to
from modkit.model.tables import GameData
from modkit.storage.contents import Files
from modkit.storage.versions import Version
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Game


class _Edit(NamedTuple):
    """One value that their side changed."""

    address: Address
    change: SetText
    former: str


class Replay:
    """Merges a binary save through the game's editor, which works out what follows from a value."""

    def __init__(
        self, game: Game, load: Callable[[WorkingCopy], GameData], shared: WorkingCopy, path: Path
    ) -> None:
        self._game, self._load, self._shared, self._path = game, load, shared, path

    def merge(self, versions: ThreeWay[Files], resolver: Resolver) -> bytes | None:
        """None unless it is certain that the three files hold the same units, cities and tiles."""
        files = versions.each(lambda state: Version(self._shared, state))
        earlier = dict(resolver.conflicts)
        try:
            if len({len(side.require(self._path)) for side in files}) > 1:
                return None
            data, edits = files.each(self._load), list[_Edit]()
            # The map is by far the longest table, and as a rule need not be read.
            for kind in sorted(data.theirs.kinds(), key=lambda kind: not kind.is_searched):
                found = [*self._changed(data, kind.name)]
                edits += found
                if found and (own := self._reproducing(versions, edits)):
                    return self._merged(data, versions.mine, own, resolver)
        except ModkitError:
            resolver.conflicts = earlier
        return None

    def _changed(self, data: ThreeWay[GameData], kind: str) -> Iterator[_Edit]:
        for entry in stoppable(data.theirs.table(kind).entries):
            was, place = data.original.lookup(entry.address), entry.root.place
            if was and place and place.file == self._path:
                for at in _differing(was.root, entry.root):
                    field = path_to(entry.root, at)
                    if not locate(entry.root, data.theirs.spec(entry), field).spec.locked:
                        address = entry.address._replace(field=field)
                        change = SetText(at, entry.root.at(at).text)
                        yield _Edit(address, change, was.root.at(at).text)

    def _merged(
        self,
        data: ThreeWay[GameData],
        mine: Files,
        edits: Sequence[_Edit],
        resolver: Resolver,
    ) -> bytes | None:
        if any(_is_replaced(data, edit.address) for edit in edits):
            return None
        wanted = []
        for edit in edits:
            conflict = self._conflict(data, edit.address)
            if (conflict.sources.winner or resolver.resolve(conflict)) is Side.THEIRS:
                wanted.append(edit)
        return self._applied(mine, wanted)

    def _conflict(self, data: ThreeWay[GameData], address: Address) -> Conflict:
        def value(side: GameData) -> tuple[str, str]:
            entry = side.entry(address)
            found = locate(entry.root, side.spec(entry), address.field)
            return (in_words(found.node, found.spec), found.node.text) if found.node else ("", "")

        words, texts = zip(*data.each(value), strict=True)
        name = f"{address.entry} {data.original.name_of(*address[:2])}".strip()
        return Conflict(self._path.name, name, address.field, ThreeWay(*words), ThreeWay(*texts))

    def _reproducing(self, versions: ThreeWay[Files], edits: Sequence[_Edit]) -> list[_Edit]:
        """Those that make their file from the original, without what only follows from them."""
        derived = set[_Edit]()
        for order in (edits, edits[::-1]):
            self._applied(versions.original, order, derived.add)
        wanted = versions.theirs[self._path]
        attempts = [edit for edit in edits if edit not in derived], [*edits]
        return next((a for a in attempts if self._applied(versions.original, a) == wanted), [])

    def _applied(
        self,
        state: Files,
        edits: Sequence[_Edit],
        on_derived: Callable[[_Edit], object] = lambda edit: None,
    ) -> bytes:
        """A value that is refused may fit after another, as a river does once its tile is land."""
        files = Version(self._shared, state)

        def data() -> GameData:
            return files.remember(Replay, files.revision, lambda: self._load(files))

        assert self._game.editor, "only a save that can be edited has changes of mine"
        editor = self._game.editor(files, data)
        while edits:
            refused = []
            for edit in stoppable(edits):
                entry = data().entry(edit.address)
                if entry.root.at(edit.change.at).text != edit.former:
                    on_derived(edit)
                try:
                    editor.change(entry, edit.change)
                except ModkitError:
                    refused.append(edit)
                    if len(refused) == len(edits):
                        raise
            edits = refused
        return files.require(self._path)


def _is_replaced(data: ThreeWay[GameData], address: Address) -> bool:
    """A game that is played on gives the slot of a lost unit or city to a new one."""
    was, now = data.original.entry(address), data.mine.lookup(address)
    if now is None:
        return True
    is_renamed = data.original.name(was) != data.mine.name(now)
    changed = {now.root.children[at[0]].tag for at in _differing(was.root, now.root)}
    return (is_renamed and len(changed) > 2) or {"owner", "x", "y"} <= changed


def _differing(old: Node, new: Node, at: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    if old.text != new.text:
        yield at
    for index, (was, now) in enumerate(zip(old.children, new.children, strict=False)):
        if was != now:
            yield from _differing(was, now, (*at, index))
