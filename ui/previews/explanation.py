"""A preview in words: its details, and its steps with links to their inputs."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from html import escape

from PySide6.QtCore import QUrl, Signal

from modkit.base.errors import Place
from modkit.model.address import Address
from modkit.rules.assumptions import ASSUME
from modkit.rules.context import Code, Read, Step
from modkit.rules.preview import Preview
from ui.previews.live_text import Cell, LiveText
from ui.widgets import theme
from ui.widgets.building import coloured

_MOST_LINKS = 24
_FIELD, _SOLVE, _CODE, _ASSUMED = "field", "solve", "code", "assumed"


class Explanation(LiveText):
    """The page under a preview's chart."""

    field_chosen = Signal(Address)
    solve_requested = Signal(Address)
    place_chosen = Signal(object)
    assumption_chosen = Signal(str, str)
    """Its name, and its present value."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The result, and why")
        self.links: list[Address] = []
        self._places: list[Place] = []
        self._assumed: list[tuple[str, str]] = []
        self.can_solve: Callable[[Address], bool] = lambda address: False
        self.anchorClicked.connect(self._follow)

    def focused_field(self) -> Address | None:
        """That of the link which the keyboard is on."""
        cursor = self.textCursor()
        href = cursor.charFormat().anchorHref() if self.hasFocus() and cursor.hasSelection() else ""
        url = QUrl(href)
        return self.links[int(url.path())] if url.scheme() in (_FIELD, _SOLVE) else None

    def show_preview(
        self, preview: Preview, labels: tuple[str, str], already_shown: Collection[str] = ()
    ) -> None:
        colours, edited = theme.colours(), preview.edited
        self.links, self._places = [], []
        failure = _paragraphs(filter(None, [edited.failure]), colours.error)
        notes = _paragraphs((f"⚠ {note}" for note in edited.notes), colours.changed_text)
        details = [*_details(preview, labels)]
        steps = [[_bold("Why")], *map(self._step, edited.steps)]
        caveats = (caveat for caveat in edited.caveats if caveat not in already_shown)
        tables = [details, steps, [*self._assumptions(preview)]]
        tables = tables[::-1] if edited.failure else tables  # The way to a result comes first.
        self.show_page([failure, notes, *tables, _paragraphs(caveats, colours.muted)])

    def _assumptions(self, preview: Preview) -> Iterator[list[Cell]]:
        assumed = preview.edited.assumed
        self._assumed = [(name, _in_words(value)) for name, value in assumed.items()]
        if assumed:
            yield [_bold("Assumed")]
        for number, (name, value) in enumerate(self._assumed):
            link = f' &nbsp;<small><a href="{_ASSUMED}:{number}">change</a></small>'
            is_set = ASSUME + name in preview.inputs
            shade = f'bgcolor="{theme.colours().changed}"' * is_set
            yield [Cell(name, closing=link), Cell(value, f'align="right" {shade}')]

    def _step(self, step: Step) -> list[Cell]:
        fields = Counter(read.address.field for read in step.reads)
        to_code = [self._code_link(step.code)] if step.code else []
        links = ", ".join([*(self._link(r, fields) for r in step.reads[:_MOST_LINKS]), *to_code])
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
        link = f'<a href="{_FIELD}:{number}">{escape(label)}</a>'
        if not self.can_solve(address):
            return link
        return f'{link}&nbsp;(<a href="{_SOLVE}:{number}" title="Solve for this">solve</a>)'

    def _code_link(self, code: Code) -> str:
        self._places.append(code.place)
        return f'<a href="{_CODE}:{len(self._places) - 1}">{escape(code.place.short)}</a>'

    def _follow(self, url: QUrl) -> None:
        sort, number = url.scheme(), int(url.path())
        if sort == _CODE:
            self.place_chosen.emit(self._places[number])
        elif sort == _ASSUMED:
            self.assumption_chosen.emit(*self._assumed[number])
        else:
            (self.solve_requested if sort == _SOLVE else self.field_chosen).emit(self.links[number])


def _in_words(value: int | str) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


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
