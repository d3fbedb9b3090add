"""The page of commands, from their argparse parsers."""

from argparse import SUPPRESS, Action
from collections.abc import Iterator

from docgen.markdown import code_block, code_list, escaped, table
from modkit.cli.arguments import command_parser
from modkit.cli.commands import SUMMARIES

INTRODUCTION = """\
[Command line](../command-line.md) explains how entries and fields are written, and what the exit
status means. Every command takes these options:"""
HEADINGS = ("Argument", "Meaning")


def page() -> Iterator[str]:
    parsers = {name: command_parser(name) for name in SUMMARIES}
    # argparse's own help is laid out differently by each version of Python.
    rows = {
        name: [_row(action) for action in parser._actions if action.help != SUPPRESS]
        for name, parser in parsers.items()
    }
    common = [row for row in rows["inspect"] if all(row in others for others in rows.values())]
    yield from ("# Commands", INTRODUCTION, table(HEADINGS, common))
    for name, parser in parsers.items():
        positionals = (_spelling(action) for action in parser._actions if not action.option_strings)
        yield f"## {name}"
        yield parser.description or ""
        yield code_block(" ".join(["modkit", name, *positionals]))
        yield table(HEADINGS, (row for row in rows[name] if row not in common))


def _row(action: Action) -> tuple[str, str]:
    choices = f" ({code_list(action.choices)})" if action.choices else ""
    required = " (required)" if action.required and action.option_strings else ""
    return f"`{_spelling(action)}`", escaped(action.help or "") + choices + required


def _spelling(action: Action) -> str:
    name = action.metavar or action.dest.upper()
    value = name if isinstance(name, str) else " ".join(name)
    if action.option_strings:
        flags = ", ".join(action.option_strings)
        return flags if action.nargs == 0 else f"{flags} {value}"
    return {"?": f"[{value}]", "*": f"[{value} ...]", "+": f"{value} ..."}.get(
        str(action.nargs), value
    )
