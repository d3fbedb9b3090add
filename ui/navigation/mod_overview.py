"""The Overview tab of a mod: where the user left off, its findings, and what it changes."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from itertools import accumulate

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QTextBrowser

from modkit.base.errors import ModkitError
from modkit.base.words import counted
from modkit.jobs.live_checking import Names
from modkit.jobs.surveys import KindChanges, changes_by_kind
from modkit.jobs.tasks import ProcessTask
from modkit.model.address import Address
from modkit.model.findings import Severity
from modkit.model.tables import Kind
from ui.navigation.name_search import text_kinds
from ui.navigation.problems import tally
from ui.session.panel import Panel
from ui.session.session import Session
from ui.tasks.watcher import TaskWatcher
from ui.widgets import theme
from ui.widgets.building import coloured, column, named, timer

_MOST_CHECKS, _LONGEST_NAME = 5, 38
_GATHERING_MS = 150


class ModOverview(Panel):
    """The panel that a mod opens on. It reads no table itself, and fills in as results come."""

    entry_chosen = Signal(object)
    """With the address of a kind, an entry or a field."""
    check_chosen = Signal(str)
    """With the key of some findings."""

    def __init__(self, session: Session, last_entries: Sequence[Address]) -> None:
        super().__init__(session)
        self.text = named(QTextBrowser(openLinks=False), "Overview")
        self.text.document().setDocumentMargin(14)
        self.setLayout(column(self.text, margin=4))
        self.setFocusProxy(self.text)
        self._last_entries, self._first = last_entries, session.selection
        self._text_kinds = text_kinds(session.workspace)
        self._links: list[Callable[[], object]] = []
        self._html = self._failure = ""
        self._changes: dict[str, KindChanges] = {}
        self._compared: object = None
        """The revision of the files that the changes are being counted for, or have been."""
        self._later = timer(self, _GATHERING_MS, self._data_changed)
        self._watcher = TaskWatcher(self)
        self._watcher.yielded.connect(self._take)
        self._watcher.failed.connect(self._fail)
        self._watcher.ended.connect(self._later.start)
        session.checker.checked.connect(self._data_changed)
        self.text.anchorClicked.connect(self._follow)

    @property
    def is_filling(self) -> bool:
        return self.isVisible() and (self._watcher.task is not None or self._later.isActive())

    def stop(self) -> None:
        if self._watcher.task:
            self._watcher.cancel()
            self._compared = None

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.stop()

    def show_data(self) -> None:
        workspace = self.session.workspace
        # After the check, which is wanted sooner and would have to share the processor.
        if self._compared != workspace.files.revision and not self.session.checker.is_checking:
            self._compared, self._changes, self._failure = workspace.files.revision, {}, ""
            self._watcher.watch(ProcessTask(workspace, changes_by_kind))
        self._links = []
        html = (
            f'<b style="font-size:x-large">{escape(workspace.path.name)}</b>'
            f"&nbsp;&nbsp; {_muted(workspace.game.title)}"
            '<table width="100%" cellspacing="0" style="margin-top:10px">'
            f'<tr><td width="50%">{self._left_off()}</td>'
            f"<td>{self._findings()}</td></tr></table>{self._what_changes()}"
        )
        if html != self._html:
            self._html, scrolled = html, self.text.verticalScrollBar().value()
            self.text.setHtml(html)
            self.text.verticalScrollBar().setValue(scrolled)

    def show_selection(self) -> None:
        """It is the same whatever is selected."""

    def _left_off(self) -> str:
        lines = [*filter(None, map(self._entry_line, self._last_entries))]
        if lines:
            return _section("Where you left off", lines)
        example = self._entry_line(self._first)
        advice = "Choose an entry on the left, or press Ctrl+P and type its name."
        return _section("Where to start", [advice, *[f"For example: {example}"] * bool(example)])

    def _entry_line(self, address: Address) -> str:
        """Nothing for an entry that has gone."""
        data, checker, name = self.session.workspace.data, self.session.checker, ""
        if not (address.entry and data.has_kind(address.kind)):
            return ""
        kind = data.kind(address.kind)
        if checker.has_names(kind):
            if address.entry not in checker.names(kind.name):
                return ""
            name = checker.names(kind.name)[address.entry]
        link = self._link_to(address, _short(name or address.entry))
        return f"{link}&nbsp; {_muted(', '.join(filter(None, [kind.title, address.field])))}"

    def _findings(self) -> str:
        checker, colours = self.session.checker, theme.colours()
        findings = [finding for finding in checker.findings if not finding.is_hidden]
        state = "Checking…" if checker.is_checking else "None was found."
        lines = ["Not checked." if checker.is_cancelled else tally(findings) or state]
        counts = Counter((finding.severity, finding.key) for finding in findings)
        worst = sorted(counts, key=lambda each: ([*Severity].index(each[0]), -counts[each]))
        for severity, key in worst[:_MOST_CHECKS]:
            count = coloured(counted(counts[severity, key], severity), colours.of(severity))
            lines.append(f"{self._link(key, partial(self.check_chosen.emit, key))}&nbsp; {count}")
        return _section("Findings", lines)

    def _what_changes(self) -> str:
        workspace = self.session.workspace
        kinds = [kind for kind in workspace.data.kinds() if kind.is_modded and kind.is_read]
        is_counting = self._watcher.task is not None or self._compared != workspace.files.revision
        known = self._changes if self._compared == workspace.files.revision else {}
        sizes = {name: each.added + each.changed + each.removed for name, each in known.items()}
        kinds = [kind for kind in kinds if sizes.get(kind.name, is_counting)]
        if not is_counting:  # Until then, no link moves from under the pointer.
            kinds.sort(key=lambda kind: (not self._is_content(known[kind.name]), -sizes[kind.name]))
        if is_counting:
            summary = f"Counting… It has files for {counted(len(kinds), 'kind')} of entry."
        elif kinds:
            entries = counted(sum(sizes.values()), "entry differs", "entries differ")
            summary = f"{entries} from the game's. View > Compare lists each value."
        else:
            summary = "Its entries are the same as the game's."
        section = _section("What it changes", [escape(self._failure or summary)])
        headings = [_muted(text) for text in ("Kind", "Added", "Changed", "Removed", "Such as")]
        rows = [headings, *(self._cells(kind, known.get(kind.name)) for kind in kinds)]
        return section + _table(rows) * bool(kinds)

    def _names(self, changes: KindChanges) -> Names:
        checker, kind = self.session.checker, self.session.workspace.data.kind(changes.kind)
        known = checker.names(kind.name) if checker.has_names(kind) else {}
        return {entry: known.get(entry, "") for entry in changes.examples}

    def _is_content(self, changes: KindChanges) -> bool:
        """Units and buildings say more about a mod than its art, sounds and texts."""
        return any(self._names(changes).values()) and changes.kind not in self._text_kinds

    def _cells(self, kind: Kind, changes: KindChanges | None) -> list[str]:
        title = self._link_to(Address(kind.name), kind.title)
        if changes is None:
            return [title]
        numbers = (changes.added, changes.changed, changes.removed)
        names = {entry: _short(name or entry) for entry, name in self._names(changes).items()}
        lengths = accumulate(map(len, names.values()))
        examples = (
            self._link_to(Address(kind.name, entry), names[entry])
            for entry, length in zip(names, lengths, strict=True)
            if length <= _LONGEST_NAME
        )
        return [title, *(f"{n:,}" if n else "" for n in numbers), ", ".join(examples)]

    def _link_to(self, address: Address, text: str) -> str:
        return self._link(text, partial(self.entry_chosen.emit, address))

    def _link(self, text: str, run: Callable[[], object]) -> str:
        self._links.append(run)
        style = f"text-decoration:none; color:{theme.colours().accent}"
        return f'<a href="link:{len(self._links) - 1}" style="{style}">{escape(text)}</a>'

    def _follow(self, url: QUrl) -> None:
        self._links[int(url.path())]()

    def _take(self, changes: KindChanges) -> None:
        self._changes[changes.kind] = changes
        if not self._later.isActive():
            self._later.start()

    def _fail(self, error: ModkitError) -> None:
        self._failure = f"The count is not complete. {error}"


def _section(title: str, lines: Sequence[str]) -> str:
    heading = f'<p style="margin:12px 0 4px 0; font-size:large; font-weight:bold">{title}</p>'
    return heading + "".join(f'<p style="margin:2px 12px 2px 0">{line}</p>' for line in lines)


def _table(rows: Sequence[Sequence[str]]) -> str:
    def cell(position: int, html: str) -> str:
        side = "right" if 0 < position < 4 else "left"
        return f'<td align="{side}" style="padding:2px 14px 2px 0">{html}</td>'

    lines = ("".join(cell(*each) for each in enumerate(row)) for row in rows)
    return f'<table cellspacing="0">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def _muted(text: str) -> str:
    return coloured(text, theme.colours().muted)


def _short(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1].rstrip()}…"
