"""The page's sections. What is long starts folded, which also spares the browser its layout."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar
from xml.etree.ElementTree import Element

from modkit.base.words import counted
from modkit.diff.effects.effect import Effect
from modkit.diff.versions import ModDiff
from modkit.html_report.charts import chart_svg
from modkit.html_report.markup import fold, tag
from modkit.model.comparison import Difference, SaveRisk
from modkit.model.findings import Finding

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
_FEW = 40
"""A section with more than this starts folded."""
_EFFECTS_UNFOLDED, _CAUSES_UNFOLDED = 4, 3
_CHANGES_TO_A_FOLD = 300


def _grouped(things: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups


def effects_section(effects: Sequence[Effect]) -> Iterator[Element]:
    for topic, of_topic in _grouped(effects, lambda effect: effect.rule.topic).items():
        blocks: list[Element] = []
        for title, group in _grouped(of_topic, lambda effect: effect.rule.title).items():
            blocks += map(_effect, group[:_EFFECTS_UNFOLDED])
            if rest := group[_EFFECTS_UNFOLDED:]:
                blocks.append(fold(title, f"{len(rest):,} more", map(_effect, rest)))
        count = counted(len(of_topic), "effect")
        is_open = len(effects) <= _FEW or topic == effects[0].rule.topic
        yield fold(tag("b", topic), count, blocks, is_open=is_open)


def _effect(effect: Effect) -> Element:
    def listing(causes: Sequence[Difference]) -> Element:
        return tag("ul", (tag("li", tag("code", _arrowed(c.text))) for c in causes))

    shown = _CAUSES_UNFOLDED + (len(effect.causes) == _CAUSES_UNFOLDED + 1)
    first, rest = effect.causes[:shown], effect.causes[shown:]
    words = tag(
        "div",
        tag("h3", effect.rule.title),
        tag("p", effect.text),
        listing(first),
        fold("Also because of", counted(len(rest), "change"), listing(rest)) if rest else None,
    )
    return tag("article", words, chart_svg(*effect.charts))


def saves_section(risks: Sequence[SaveRisk]) -> Iterator[Element]:
    yield tag("ul", (tag("li", risk.text) for risk in risks), class_="spaced")


def findings_section(
    findings: Sequence[Finding], place: Callable[[Finding], str]
) -> Iterator[Element]:
    for (severity, key), group in _grouped(findings, lambda f: (f.severity, f.key)).items():
        title = tag("span", severity, class_=f"badge {severity}"), " ", tag("code", key)
        items = (
            tag("li", f"{found.text} {found.advice}".strip(), " ", tag("code", place(found)))
            for found in group
        )
        listing = tag("ul", items, class_="spaced")
        yield fold(title, f"{len(group):,}", listing, is_open=len(findings) <= _FEW)


def files_section(fates: Mapping[str, str]) -> Iterator[Element]:
    for fate, names in _grouped(fates, fates.__getitem__).items():
        listing = tag("ul", (tag("li", tag("code", name)) for name in names))
        count = counted(len(names), "file")
        yield fold(tag("b", fate.capitalize()), count, listing, is_open=len(fates) <= _FEW)


def changes_section(compared: ModDiff) -> Iterator[Element]:
    changes = compared.comparison.changes
    titles = {k.name: k.title for data in (compared.old, compared.new) for k in data.kinds()}
    kinds = _grouped(changes, lambda change: compared.address(change).kind)
    for kind in sorted(kinds, key=titles.__getitem__):
        runs = _in_runs(_grouped(kinds[kind], lambda change: change.entry).values())
        parts = (
            (_folded(compared, run) for run in runs) if runs[1:] else _entries(compared, runs[0])
        )
        count = counted(len(kinds[kind]), "change")
        yield fold(tag("b", titles[kind]), count, parts, is_open=len(changes) <= _FEW)


def _folded(compared: ModDiff, entries: Sequence[Sequence[Difference]]) -> Element:
    span = tag("code", f"{entries[0][0].entry} … {entries[-1][0].entry}")
    return fold(span, counted(sum(map(len, entries)), "change"), _entries(compared, entries))


def _in_runs(entries: Iterable[list[Difference]]) -> list[list[list[Difference]]]:
    runs: list[list[list[Difference]]] = []
    room = 0
    for changes in entries:
        if room <= 0:
            runs.append([])
            room = _CHANGES_TO_A_FOLD
        runs[-1].append(changes)
        room -= len(changes)
    return runs


def _entries(compared: ModDiff, entries: Sequence[Sequence[Difference]]) -> Iterator[Element]:
    for changes in entries:
        kind, entry_id, _ = compared.address(changes[0])
        name = compared.name_of(kind, entry_id)
        rows = (
            (tag("dt", change.field or "The entry"), tag("dd", _arrowed(_what(change))))
            for change in changes
        )
        heading = tag("h3", name[:80], " ", tag("code", entry_id))
        yield tag("div", heading, tag("dl", rows), class_="entry")


def _what(change: Difference) -> str:
    return change.text.removeprefix(f"{change.entry} {change.field}".strip() + ": ")


def _arrowed(text: str) -> str:
    """A value may have an arrow of its own, and then it is not known which is ours."""
    return text.replace(" -> ", " → ") if text.count(" -> ") == 1 else text
