"""One self-contained page about a mod, or about two versions of it."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from importlib.resources import files
from operator import attrgetter
from typing import TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined

from modkit.base.grouping import grouped_by
from modkit.base.words import counted, noun_for
from modkit.diff.effects.search import Effects
from modkit.diff.versions import ModDiff
from modkit.html_report.charts import lay_out
from modkit.html_report.private_paths import PrivatePaths
from modkit.model.comparison import Difference
from modkit.model.findings import Finding, Severity

T = TypeVar("T")
_CHANGES_TO_A_BATCH = 300
# Controls, and the marks that would turn the text around them backwards.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def page(diff: ModDiff, effects: Effects, findings: Sequence[Finding]) -> bytes:
    paths = PrivatePaths(diff)
    style = files(__package__).joinpath("templates/style.css").read_text("utf-8")
    severities = [finding.severity for finding in findings]
    template = _environment(paths).get_template("page.html")
    return template.render(
        diff=diff,
        earlier=_earlier_name(diff),
        effects=effects,
        findings=findings,
        tally=", ".join(counted(severities.count(s), s) for s in Severity if s in severities),
        kinds=_by_kind(diff),
        paths=paths,
        style=style,
        style_hash=b64encode(sha256(style.encode()).digest()).decode(),
    ).encode()


def _environment(paths: PrivatePaths) -> Environment:
    def finalize(value: object) -> object:
        """Each value passes through here on its way into the page, and is then escaped."""
        if isinstance(value, str) and not hasattr(value, "__html__"):
            return _UNPRINTABLE.sub("\ufffd", paths.hidden_in(value))
        return f"{value:.5g}" if isinstance(value, float) else value

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {"lay_out": lay_out, "noun_for": noun_for}
    environment.filters |= {
        "arrowed": _arrowed,
        "counted": lambda things, *nouns: counted(len(things), *nouns),
        "grouped": _grouped,
        "in_batches": _in_batches,
        "number": _number,
        "without_address": _without_address,
    }
    return environment


def _earlier_name(diff: ModDiff) -> str:
    if diff.revision:
        return f"revision {diff.revision}"
    if diff.earlier is None:
        return "the unmodded game"
    name = diff.earlier.path.name
    return "an earlier version" if name == diff.later.path.name else name


def _by_kind(diff: ModDiff) -> list[tuple[str, list[Difference]]]:
    """Each kind's title and changes, in alphabetical order."""
    titles = {kind.name: kind.title for data in (diff.old, diff.new) for kind in data.kinds()}
    kinds = grouped_by(diff.comparison.changes, lambda change: diff.address(change).kind)
    return [(titles[kind], kinds[kind]) for kind in sorted(kinds, key=titles.__getitem__)]


def _grouped(things: Iterable[T], *attributes: str) -> list[list[T]]:
    """Unlike Jinja's `groupby`, it keeps their order."""
    return [*grouped_by(things, attrgetter(*attributes)).values()]


def _in_batches(changes: Iterable[Difference]) -> list[list[Difference]]:
    """An entry's changes stay together."""
    batches: list[list[Difference]] = [[]]
    for of_entry in _grouped(changes, "entry"):
        if len(batches[-1]) >= _CHANGES_TO_A_BATCH:
            batches.append([])
        batches[-1] += of_entry
    return batches


def _without_address(change: Difference) -> str:
    return change.text.removeprefix(f"{change.entry} {change.field}".strip() + ": ")


def _arrowed(text: str) -> str:
    """A value may have an arrow of its own, and then it is not known which is ours."""
    return text.replace(" -> ", " → ") if text.count(" -> ") == 1 else text


def _number(value: float) -> str:
    for size, suffix in ((10**9, "G"), (10**6, "M")):
        if abs(value) >= size:
            return f"{value / size:.4g}{suffix}"
    return f"{value:,.2f}".rstrip("0").rstrip(".")
