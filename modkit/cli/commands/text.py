"""`text`: an entry's texts in each language, an edit to one, or what the languages lack."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from modkit.base.errors import ModkitError
from modkit.cli import flags, printing
from modkit.cli.opening import open_project, saved
from modkit.cli.printing import Report


def declare(parser: ArgumentParser) -> None:
    about = "an entry or a text key; left out, list what the languages lack"
    parser.add_argument("entry", metavar="ENTRY", nargs="?", help=about)
    about = "which of its texts, such as Help; an edit without one is to the name"
    parser.add_argument("field", metavar="FIELD", nargs="?", help=about)
    about = "only this language; an edit without one is to English"
    parser.add_argument("--language", metavar="NAME", help=about)
    parser.add_argument("--set", dest="text", metavar="TEXT", help="the new text")
    parser.add_argument("--gender", metavar="TEXT", help="its gender, such as Male:Female")
    parser.add_argument("--plural", metavar="TEXT", help="its number, such as 0:1")
    parser.add_argument("--all", action="store_true", help="list the game's texts too")
    flags.add_writing_options(parser)


def run(arguments: Namespace) -> Report:
    project, entry, language = open_project(arguments), arguments.entry, arguments.language
    parts = flags.given(arguments, "text", "gender", "plural")
    if parts and not entry:
        raise ModkitError("name the entry or the key whose text is to be set")
    if not entry:
        return {"lacking": project.missing_texts(language, everything=arguments.all)}
    if not parts:
        return {"texts": project.texts(entry, arguments.field, language=language)}
    warnings = project.set_text(entry, field=arguments.field, language=language, **parts)
    return saved(project, arguments, warnings)


def show(report: Report) -> Iterator[str]:
    if "texts" in report:
        yield from _text_lines(report)
    elif "lacking" in report:
        yield from printing.columns(
            (gap["language"], gap["state"], gap["key"], _one_line(gap["original"]))
            for gap in report["lacking"]
        )
        yield f"{len(report['lacking']):,} to do." if report["lacking"] else "Nothing is lacking."
    else:
        yield from printing.written(report)


def _text_lines(report: Report) -> Iterator[str]:
    rows = report["texts"]
    for field, key in dict.fromkeys((row["field"], row["key"]) for row in rows):
        yield f"{field}: {key or 'not set'}"
        for row in (row for row in rows if key and row["field"] == field):
            notes = ", ".join(filter(None, (row["gender"], row["plural"], row["state"])))
            yield f"  {row['language']:<9} {row['text']}" + (f"  ({notes})" if notes else "")


def _one_line(text: str) -> str | None:
    return printing.brief(" ".join(text.split()))
