"""A folder of plain text files, open with no game, for tests of undo and outside changes."""

from modkit.merge.conflicts import ThreeWay
from modkit.merge.plain_files import merge_text
from modkit.storage.backups import Backups
from modkit.storage.saving import save_files
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.history import History
from modkit.workspace.outside_changes import OutsideChanges
from tests.helpers import write


def lines(letters):
    """A line for each letter."""
    return None if letters is None else "".join(f"{letter}\n" for letter in letters).encode()


def merge(states, resolver):
    versions = {path: ThreeWay(*(state[path] for state in states)) for path in states.mine}
    return {
        path: merge_text(path.name, contents, resolver, "cp1252", in_blocks=False)
        for path, contents in versions.items()
    }


class Folder:
    """Each method takes the files' letters by their names, and None for no file."""

    def __init__(self, root, **texts):
        self.root, self.files = root, WorkingCopy()
        root.mkdir(exist_ok=True)
        self.on_disk(**texts)
        self.backups, self.history = Backups(root), History(self.files, merge)
        self.outside = OutsideChanges(
            self.files, self.history, self.backups, merge, lambda: None, is_mod=False
        )

    def on_disk(self, **texts):
        for name, text in texts.items():
            (self.root / name).unlink() if text is None else write(self.root / name, lines(text))

    def edit(self, label="edit", **texts):
        with self.history.step(label):
            for name, text in texts.items():
                self.files.write(self.root / name, lines(text))

    def meanwhile(self, **texts):
        self.on_disk(**texts)
        return self.outside.refresh()

    def save(self):
        edits = self.files.edits
        copies = save_files(edits, self.backups)
        for path, contents in edits.items():
            self.files.note_on_disk(path, contents)
        self.history.note_saved(copies)

    def shown(self, names):
        found = (self.files.read(self.root / name) for name in names)
        return [data if data is None else data.decode().replace("\n", "") for data in found]
