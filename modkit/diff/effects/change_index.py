"""Looking up the changes that a rule's result may be due to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from modkit.base.errors import ModkitError
from modkit.base.memo import memoized
from modkit.diff.versions import ModDiff
from modkit.model.address import Address
from modkit.model.comparison import Difference
from modkit.model.nodes import Node
from modkit.model.paths import locate, path_to, top_field
from modkit.rules.context import Trials
from modkit.rules.preview import Evaluation

ChangesByField = dict[Address, list[Difference]]
"""Changes by the entry's own field that they lie in, which is how they are taken back."""


class ChangeIndex:
    """A diff's changes by entry and field, to tell which of them a run of a rule has met."""

    def __init__(self, diff: ModDiff) -> None:
        self.diff, self.old, self.new = diff, diff.old, diff.new
        self.is_partial = bool(diff.comparison.warnings)
        self.edited: dict[Address, ChangesByField] = {}
        """By entry."""
        self._whole: dict[str, ChangesByField] = defaultdict(dict)
        """Entries that were added, removed, renamed or moved, by kind."""
        for change in diff.comparison.changes:
            kind, entry_id, path = diff.address(change)
            entry = Address(kind, entry_id)
            if path:
                fields = self.edited.setdefault(entry, {})
                fields.setdefault(Address(kind, entry_id, top_field(path)), []).append(change)
            else:
                self._whole[kind].setdefault(entry, []).append(change)

    def name(self, kind: str, entry_id: str) -> str:
        return self.diff.name_of(kind, entry_id) or entry_id

    def read_by(self, runs: Sequence[Evaluation]) -> ChangesByField:
        paths: dict[Address, list[str]] = defaultdict(list)
        for kind, entry_id, path in {read for run in runs for read in run.usage.fields}:
            field = Address(kind, entry_id, top_field(path))
            if field in self.edited.get(Address(kind, entry_id), ()):
                paths[field].append(path)
        found = {field: self._among(field, paths[field]) for field in sorted(paths)}
        return {field: changes for field, changes in found.items() if changes}

    def seen_by(self, runs: Sequence[Evaluation]) -> ChangesByField:
        """Every change to the entries that were looked into."""
        entries = sorted(
            {entry for run in runs for entry in run.usage.entries} & self.edited.keys()
        )
        return {field: found for entry in entries for field, found in self.edited[entry].items()}

    def whole_entries_met(self, runs: Sequence[Evaluation]) -> list[Difference]:
        """The whole entries that were read, or else looked into, or else gone through."""
        read = {address.without_field for run in runs for address in run.usage.fields}
        seen = {entry for run in runs for entry in run.usage.entries}
        listed = {entry for run in runs for kind in run.usage.kinds for entry in self._whole[kind]}
        met = (
            [change for at in sorted(entries) for change in self._whole[at.kind].get(at, ())]
            for entries in (read, seen, listed)
        )
        return next(filter(None, met), [])

    def without(self, fields: Iterable[Address]) -> Trials:
        """The new version's entries, with these fields as they were."""
        trials: dict[Address, Node] = {}
        for kind, entry_id, tag in fields:
            entry = Address(kind, entry_id)
            if was := self.old.lookup(entry):
                root = trials.get(entry) or self.new.entry(entry).root
                kept = (child for child in root.children if child.tag != tag)
                former = (child for child in was.root.children if child.tag == tag)
                trials[entry] = replace(root, children=(*kept, *former))
        return trials

    def _among(self, field: Address, paths: Sequence[str]) -> list[Difference]:
        """Of a list's changes, those in the rows that were read."""
        changes = self.edited[field.without_field][field]

        def is_read(change: Difference) -> bool:
            own = self._numbered_paths(field._replace(field=change.field))
            return any(f"{path}/".startswith(own) for path in paths)

        within = [*filter(is_read, changes)]
        return within or (changes if field.field in paths else [])

    @memoized
    def _numbered_paths(self, address: Address) -> tuple[str, ...]:
        """Rules read a row by its number, where a change goes by its key."""
        paths = []
        for data in (self.old, self.new):
            with suppress(ModkitError):
                entry = data.entry(address)
                if (found := locate(entry.root, data.spec(entry), address.field)).exists:
                    paths.append(f"{path_to(entry.root, found.indexes)}/")
        return tuple(paths)

    @memoized
    def shared(self, kind: str) -> list[str]:
        """The identifiers that a kind has in both versions."""
        return [e for e in self.new.table(kind).positions if e in self.old.table(kind).positions]

    @memoized
    def mentioning(self, kind: str) -> dict[str, str]:
        """For each text, the first entry of a kind that is called so or has it in a field."""
        ids = self.shared(kind)
        return {
            child.text: entry_id
            for entry_id in reversed(ids)
            for child in self.new.entry(Address(kind, entry_id)).root.children
        } | {entry_id: entry_id for entry_id in ids}
