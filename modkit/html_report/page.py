"""One self-contained page about a mod, or about two versions of it."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from modkit.base.words import counted, noun_for
from modkit.diff.effects.search import Effects
from modkit.diff.versions import ModDiff
from modkit.html_report import sections
from modkit.html_report.markup import Content, tag
from modkit.html_report.private_paths import PrivatePaths
from modkit.model.findings import Finding, Severity

OPENING = b"<!DOCTYPE html>\n<!-- Modkit report, format 1 -->\n"
# Controls, and the marks that would turn the text around them backwards.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class _Section(NamedTuple):
    anchor: str
    title: str
    size: int
    noun: str
    lead: str
    body: Content


def page(compared: ModDiff, effects: Effects, findings: Sequence[Finding]) -> bytes:
    paths = PrivatePaths(compared)
    parts = [*_sections(compared, effects, findings, paths)]
    title, versus = compared.later.path.name, f"What changed from {_earlier_name(compared)}"
    tiles = (
        tag("a", tag("b", f"{part.size:,}"), " ", part.noun, href=f"#{part.anchor}")
        for part in parts
    )
    body = tag(
        "body",
        tag("header", tag("h1", title), tag("p", f"{compared.later.game.title} · {versus}")),
        tag("nav", tiles, aria_label="Summary"),
        (tag("p", text, class_="caveat") for text in compared.comparison.warnings),
        tag("main", map(_section, parts)),
        tag("footer", "Written by Modkit from the XML data. Nothing here was tried in the game."),
    )
    for element in body.iter():
        element.text = element.text and _clean(paths.hidden_in(element.text))
        element.tail = element.tail and _clean(paths.hidden_in(element.tail))
    root = tag("html", _head(_clean(f"{title}: {versus}")), body, lang="en")
    return OPENING + tostring(root, "unicode", method="html").encode(errors="replace") + b"\n"


def _clean(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def _head(title: str) -> Element:
    style = files(__package__).joinpath("style.css").read_text("utf-8")
    digest = b64encode(sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", style),
    )


def _earlier_name(compared: ModDiff) -> str:
    if compared.revision:
        return f"revision {compared.revision}"
    if compared.earlier is None:
        return "the unmodded game"
    name = compared.earlier.path.name
    return "an earlier version" if name == compared.later.path.name else name


def _sections(
    compared: ModDiff, effects: Effects, findings: Sequence[Finding], paths: PrivatePaths
) -> Iterator[_Section]:
    changes, risks = compared.comparison.changes, compared.comparison.saves
    topics = ", ".join(dict.fromkeys(rule.topic.lower() for rule in compared.later.rules))
    covered = f"Only these are worked out: {topics}. Unnamed conditions are the defaults."
    caveats = [tag("p", caveat, class_="caveat") for caveat in effects.caveats]
    yield _Section(
        "effects",
        "Effects in play",
        len(effects.found),
        noun_for(len(effects.found), "effect") + " in play",
        covered if effects.found else f"None was found in what is worked out: {topics}.",
        (caveats, sections.effects_section(effects.found)),
    )
    yield _Section(
        "saves",
        "Existing saves",
        len(risks),
        noun_for(len(risks), "risk") + " to saves",
        "These changes may break games that were saved before them."
        if risks
        else "No change is known to break games that were saved before it.",
        sections.saves_section(risks) if risks else None,
    )
    severities = [finding.severity for finding in findings]
    tally = ", ".join(counted(severities.count(s), s) for s in Severity if s in severities)
    yield _Section(
        "findings",
        "Findings",
        len(findings),
        noun_for(len(findings), "finding"),
        f"{tally} in the mod as it now is." if findings else "The checks found nothing.",
        sections.findings_section(findings, lambda finding: paths.place(finding.place)),
    )
    others = compared.comparison.other_files
    unchanged = "No value differs." if others else "Nothing differs."
    entries = counted(len({change.entry for change in changes}), "entry", "entries")
    yield _Section(
        "changes",
        "Changed values",
        len(changes),
        noun_for(len(changes), "change"),
        f"{counted(len(changes), 'change')} to {entries}." if changes else unchanged,
        sections.changes_section(compared),
    )
    if others:
        yield _Section(
            "files",
            "Other files",
            len(others),
            noun_for(len(others), "other file"),
            "These differ too. What changed in them is not worked out.",
            sections.files_section(others),
        )


def _section(part: _Section) -> Element:
    lead = tag("p", part.lead, class_="lead")
    return tag("section", tag("h2", part.title), lead, part.body, id=part.anchor)
