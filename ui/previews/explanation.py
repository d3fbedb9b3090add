"""A preview in words: its details, and its steps with links to their inputs."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from html import escape

from PySide6.QtCore import QUrl, Signal

from modkit.model.address import Address
from modkit.rules.context import Read, Step
from modkit.rules.preview import Preview
from ui.previews.live_text import Cell, LiveText
from ui.widgets import theme
from ui.widgets.building import coloured

_MOST_LINKS = 24
_SOLVE = "solve"


class Explanation(LiveText):
    """The page under a preview's chart."""

    field_chosen = Signal(Address)
    solve_requested = Signal(Address)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The result, and why")
        self.links: list[Address] = []
        self.can_solve: Callable[[Address], bool] = lambda address: False
        self.anchorClicked.connect(self._follow)

    def focused_field(self) -> Address | None:
        """That of the link which the keyboard is on."""
        cursor = self.textCursor()
        href = cursor.charFormat().anchorHref() if self.hasFocus() and cursor.hasSelection() else ""
        return self.links[int(QUrl(href).path())] if href else None

    def show_preview(
        self, preview: Preview, labels: tuple[str, str], already_shown: Collection[str] = ()
    ) -> None:
        colours, edited = theme.colours(), preview.edited
        self.links = []
        failure = _paragraphs(filter(None, [edited.failure]), colours.error)
        notes = _paragraphs((f"⚠ {note}" for note in edited.notes), colours.changed_text)
        details = [*_details(preview, labels)]
        steps = [[_bold("Why")], *map(self._step, edited.steps)]
        caveats = (caveat for caveat in edited.caveats if caveat not in already_shown)
        self.show_page([failure, notes, details, steps, _paragraphs(caveats, colours.muted)])

    def _step(self, step: Step) -> list[Cell]:
        fields = Counter(read.address.field for read in step.reads)
        links = ", ".join(self._link(read, fields) for read in step.reads[:_MOST_LINKS])
        value = f"{step.value:,}" if isinstance(step.value, int) else step.value or ""
        return [
            Cell(step.text, closing=f" &nbsp;<small>{links}</small>"),
            _bold(value, 'align="right"'),
        ]

    def _link(self, read: Read, fields: Counter[str]) -> str:
        address = read.address
        *outer, label = address.field.split("/")
        if fields[address.field] > 1:
            label = address.entry
        elif label.lower() in ("value", "ivalue"):
            label = outer[-1] if outer else address.entry
        self.links.append(address)
        number = len(self.links) - 1
        link = f'<a href="field:{number}">{escape(label)}</a>'
        if not self.can_solve(address):
            return link
        return f'{link}&nbsp;(<a href="{_SOLVE}:{number}" title="Solve for this">solve</a>)'

    def _follow(self, url: QUrl) -> None:
        chosen = self.solve_requested if url.scheme() == _SOLVE else self.field_chosen
        chosen.emit(self.links[int(url.path())])


def _details(preview: Preview, labels: tuple[str, str]) -> Iterator[list[Cell]]:
    colours, rows = theme.colours(), preview.compared_details()
    if preview.baseline.outcome is None or all(edited == baseline for _, edited, baseline in rows):
        yield from ([Cell(label), Cell(edited)] for label, edited, _ in rows)
        return
    yield [Cell(""), _bold(labels[1]), _bold(labels[0])]
    for label, edited, baseline in rows:
        shade = f'bgcolor="{colours.changed}"' if edited != baseline else ""
        yield [Cell(label), Cell(edited, shade), Cell(baseline, f'style="color:{colours.muted}"')]


def _bold(text: str, attributes: str = "") -> Cell:
    return Cell(text, attributes, "<b>", "</b>")


def _paragraphs(texts: Iterable[str], colour: str) -> str:
    return "".join(f"<p>{coloured(text, colour)}</p>" for text in texts)
