"""`diff`: what changed between two mods or saves, and what that does in play."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import PurePosixPath

from modkit.base.words import counted
from modkit.cli import flags, printing
from modkit.cli.opening import open_versions
from modkit.cli.printing import Report
from modkit.diff.effects.effect import because

_MOST_FOR_A_RULE = 8
_MOST_OF_A_TYPE = 25


def declare(parser: ArgumentParser) -> None:
    flags.add_versions(parser, "the later mod or save")
    parser.add_argument(
        "--effects", action="store_true", help="also say what the changes do in play"
    )


def run(arguments: Namespace) -> Report:
    project, other = open_versions(arguments)
    compare = project.effects if arguments.effects else project.diff
    return compare(other, revision=arguments.revision)


def show(report: Report) -> Iterator[str]:
    others = report.get("other_files")
    if not (report["changes"] or others):
        yield f"Nothing differs{' in what could be read' * bool(report.get('warnings'))}."
    yield from (change["text"] for change in report["changes"])
    if others:
        yield from ("" if report["changes"] else "No value differs.", "Other files:")
        yield from (f"  {line}" for line in printing.columns(_file_rows(others)))
    if report["changes"] and "effects" in report:
        yield from ("", *_effects(report))
    if report.get("saves"):
        yield from ("", "Existing saves:", *(f"  {risk['text']}" for risk in report["saves"]))


def _file_rows(statuses: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Thousands of pictures must not bury the one script."""
    groups = defaultdict(list)
    for name, status in statuses.items():
        groups[PurePosixPath(name).suffix.lower(), status].append(name)
    for (suffix, status), names in sorted(groups.items(), key=lambda group: group[1]):
        yield from ((status, name) for name in names[:_MOST_OF_A_TYPE])
        if rest := len(names[_MOST_OF_A_TYPE:]):
            yield status, f"... and {rest:,} more {suffix or 'such'} files, which --json lists"


def _effects(report: Report) -> Iterator[str]:
    effects = report["effects"]
    for topic in dict.fromkeys(effect["topic"] for effect in effects):
        yield f"Effects on {topic.lower()}:"
        of_topic = (effect for effect in effects if effect["topic"] == topic)
        for _, of_rule in groupby(of_topic, lambda effect: effect["rule"]):
            group = list(of_rule)
            for effect in group[:_MOST_FOR_A_RULE]:
                yield f"  {effect['text']}"
                yield f"      {because([cause['text'] for cause in effect['causes']])}"
            if rest := group[_MOST_FOR_A_RULE:]:
                yield f"  ... and {len(rest):,} more like these, which --json and `report` list"
        yield ""
    yield (
        f"{counted(len(effects), 'effect')} from {counted(len(report['changes']), 'change')}."
        " Only what a preview computes is covered."
    )
    yield from report["caveats"]
