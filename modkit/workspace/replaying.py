"""A binary save, merged by setting the values that one side changed in the other side's file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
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
from modkit.storage.contents import Stored
from modkit.storage.versions import Version
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Game


class _Setting(NamedTuple):
    """One value that their side changed."""

    address: Address
    change: SetText
    former: str


class Replay:
    """The game's editor makes each change, so what follows from a value is worked out afresh."""

    def __init__(
        self, game: Game, load: Callable[[WorkingCopy], GameData], shared: WorkingCopy, path: Path
    ) -> None:
        self._game, self._load, self._shared, self._path = game, load, shared, path

    def merge(self, versions: ThreeWay[Mapping[Path, Stored]], resolver: Resolver) -> bytes | None:
        """None unless it is certain that the three files hold the same units, cities and tiles."""
        files = versions.each(lambda edits: Version(self._shared, edits))
        try:
            if len({len(side.require(self._path)) for side in files}) > 1:
                return None
            data, settings = files.each(self._load), list[_Setting]()
            # The map is by far the longest table, and as a rule need not be read.
            for kind in sorted(data.theirs.kinds(), key=lambda kind: not kind.is_searched):
                found = [*self._changed(data, kind.name)]
                settings += found
                if found and (own := self._explaining(versions, settings)):
                    return self._joined(data, versions.mine, own, resolver)
        except ModkitError:
            return None
        return None

    def _changed(self, data: ThreeWay[GameData], kind: str) -> Iterator[_Setting]:
        for entry in stoppable(data.theirs.table(kind).entries):
            was, place = data.original.lookup(entry.address), entry.root.place
            if was and place and place.file == self._path:
                for at in _differing(was.root, entry.root):
                    field = path_to(entry.root, at)
                    if not locate(entry.root, data.theirs.spec(entry), field).spec.locked:
                        address = entry.address._replace(field=field)
                        change = SetText(at, entry.root.at(at).text)
                        yield _Setting(address, change, was.root.at(at).text)

    def _joined(
        self,
        data: ThreeWay[GameData],
        mine: Mapping[Path, Stored],
        settings: Sequence[_Setting],
        resolver: Resolver,
    ) -> bytes | None:
        if any(_is_replaced(data, setting.address) for setting in settings):
            return None
        wanted = []
        for setting in settings:
            conflict = self._conflict(data, setting.address)
            if (conflict.sources.winner or resolver.resolve(conflict)) is Side.THEIRS:
                wanted.append(setting)
        return self._made(mine, wanted)

    def _conflict(self, data: ThreeWay[GameData], address: Address) -> Conflict:
        def value(side: GameData) -> tuple[str, str]:
            entry = side.entry(address)
            found = locate(entry.root, side.spec(entry), address.field)
            return (in_words(found.node, found.spec), found.node.text) if found.node else ("", "")

        words, texts = zip(*data.each(value), strict=True)
        name = f"{address.entry} {data.original.name_of(*address[:2])}".strip()
        return Conflict(self._path.name, name, address.field, ThreeWay(*words), ThreeWay(*texts))

    def _explaining(
        self, versions: ThreeWay[Mapping[Path, Stored]], settings: Sequence[_Setting]
    ) -> list[_Setting]:
        """Those that make their file from the original, without what only follows from them."""
        followers = set[_Setting]()
        for order in (settings, settings[::-1]):
            self._made(versions.original, order, followers.add)
        wanted = versions.theirs[self._path]
        attempts = [setting for setting in settings if setting not in followers], [*settings]
        return next((a for a in attempts if self._made(versions.original, a) == wanted), [])

    def _made(
        self,
        edits: Mapping[Path, Stored],
        settings: Sequence[_Setting],
        on_follower: Callable[[_Setting], object] = lambda setting: None,
    ) -> bytes:
        """One value may make room for another, as a lower tax does for more science."""
        files = Version(self._shared, edits)

        def data() -> GameData:
            return files.remember(Replay, files.revision, lambda: self._load(files))

        assert self._game.editor, "only a save that can be edited has changes of mine"
        editor = self._game.editor(files, data)
        while settings:
            refused = []
            for setting in stoppable(settings):
                entry = data().entry(setting.address)
                if entry.root.at(setting.change.at).text != setting.former:
                    on_follower(setting)
                try:
                    editor.change(entry, setting.change)
                except ModkitError:
                    refused.append(setting)
                    if len(refused) == len(settings):
                        raise
            settings = refused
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
