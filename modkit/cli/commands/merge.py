"""`merge`: upstream's next version, into a mod that was copied from an earlier one."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from modkit.base.words import counted
from modkit.cli import printing
from modkit.cli.opening import open_project
from modkit.cli.printing import Report
from modkit.merge.conflicts import Side, on_one_line
from modkit.model.findings import with_entry


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="the version PATH was copied from")
    parser.add_argument("new", type=Path, metavar="NEW", help="upstream's next version")
    parser.add_argument("--prefer", choices=[*map(str, Side)], help="settle every conflict so")
    parser.add_argument("--dry-run", action="store_true", help="show the changes; write nothing")


def run(arguments: Namespace) -> Report:
    project = open_project(arguments)
    result = project.merge(arguments.old, arguments.new, prefer=arguments.prefer)
    files = [] if arguments.dry_run or has_failed(result) else project.save()
    return {"files": [*map(str, files)], **result}


def has_failed(report: Report) -> bool:
    return any(conflict["kept"] is None for conflict in report["conflicts"])


def show(report: Report) -> Iterator[str]:
    conflicts, statuses = report["conflicts"], report["incoming_files"]
    yield from _section("From upstream:", [change["text"] for change in report["incoming"]])
    yield from _section(
        "Files:", [*printing.columns((status, n) for n, status in statuses.items())]
    )
    yield from _section("Existing saves:", [risk["text"] for risk in report["saves"]])
    yield from _section("Conflicts:", [line for c in conflicts for line in _conflict_lines(c)])
    yield from _section("New problems:", [*map(_finding_line, report["new_findings"])])
    count = counted(len(conflicts), "conflict")
    if has_failed(report):
        yield f"{count}. Nothing was written. Use --prefer mine or --prefer theirs, or choose"
        yield "one by one in the window, under File > Merge Upstream."
        return
    if conflicts:
        yield f"{count} settled as {conflicts[0]['kept']}."
    if report["files"]:
        yield f"Merged into {counted(len(report['files']), 'file')}."
    else:
        yield "Nothing was written." if statuses else "Nothing changes."


def _section(title: str, lines: list[str]) -> list[str]:
    return [title, *(f"  {line}" for line in lines), ""] if lines else []


def _finding_line(found: Report) -> str:
    text = with_entry(found["message"], found["entry"])
    return f"{printing.place(found, short=True)}: {found['severity']}: {text}"


def _conflict_lines(conflict: Report) -> Iterator[str]:
    yield f"{conflict['entry']} {conflict['field']}".strip()
    for side in ("original", "mine", "theirs"):
        yield f"  {side:8}  {on_one_line(conflict[side])}"
