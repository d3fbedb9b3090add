"""`text`: an entry's texts in each language, an edit to one, or what the languages lack."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from modkit.api.reports import Report, origin_report
from modkit.base.errors import ModkitError
from modkit.base.words import listed
from modkit.cli import flags, printing
from modkit.cli.opening import CommandProject
from modkit.edits import text_edits
from modkit.edits.xml.texts import AnyTexts, TextSlot, Wording
from modkit.model.address import Address
from modkit.workspace.workspace import Workspace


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
    project = CommandProject(arguments)
    workspace = project.workspace
    texts = text_edits.mod_editor_of(workspace).texts
    typed = {part: v for part in Wording._fields if (v := getattr(arguments, part)) is not None}
    if not arguments.entry:
        if typed:
            raise ModkitError("name the entry or the key whose text is to be set")
        return _gaps(workspace, texts, arguments)
    slots = _slots(texts, arguments, is_edit=bool(typed))
    others = [name for slot in slots for name in text_edits.wordings_of(texts, slot)]
    language = arguments.language and text_edits.language_named(texts, arguments.language, others)
    if not typed:
        return {"texts": [row for slot in slots for row in _rows(workspace, texts, slot, language)]}
    language = language or texts.languages()[0]
    old = text_edits.wordings_of(texts, slots[0]).get(language, Wording())
    text_edits.set_text(workspace, slots[0], language, old._replace(**typed))
    return project.finish()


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


def _slots(texts: AnyTexts, arguments: Namespace, *, is_edit: bool) -> list[TextSlot]:
    name, field = arguments.entry, arguments.field
    if is_edit and not field and texts.is_key(name) and name.isidentifier():
        return [TextSlot(Address(texts.kinds[0], name), name, "Text")]
    entry = texts.data.find(name)
    slots = texts.slots(entry)
    chosen = [
        slot
        for slot in slots
        if not field or field.lower() in (slot.label.lower(), slot.key.lower())
    ]
    if not chosen:
        known = f" It has {listed((slot.label for slot in slots), 12)}." if slots else ""
        raise ModkitError(
            f"{name} has no text{f' in {field}' if field else ''}.{known}", entry.root.place
        )
    return chosen


def _rows(
    workspace: Workspace, texts: AnyTexts, slot: TextSlot, only: str | None
) -> Iterator[Report]:
    wordings = text_edits.wordings_of(texts, slot)
    wordings |= {only: wordings.get(only, Wording())} if only else {}
    states = text_edits.states_of(workspace, texts, slot.key, wordings)
    for language in [only] if only else wordings:
        about = {"field": slot.label, "key": slot.key, "language": language}
        yield about | wordings[language]._asdict() | {"state": states.get(language)}


def _gaps(workspace: Workspace, texts: AnyTexts, arguments: Namespace) -> Report:
    chosen = [text_edits.language_named(texts, arguments.language)] if arguments.language else []
    return {
        "lacking": [
            {"key": gap.text.id, "language": gap.language, "state": gap.state}
            | {"original": gap.original}
            | origin_report(gap.text.root)
            for gap in text_edits.gaps(workspace, chosen, everything=arguments.all)
        ]
    }


def _text_lines(report: Report) -> Iterator[str]:
    rows = report["texts"]
    for field, key in dict.fromkeys((row["field"], row["key"]) for row in rows):
        yield f"{field}: {key or 'not set'}"
        for row in (row for row in rows if key and row["field"] == field):
            notes = ", ".join(filter(None, (row["gender"], row["plural"], row["state"])))
            yield f"  {row['language']:<9} {row['text']}" + (f"  ({notes})" if notes else "")


def _one_line(text: str) -> str | None:
    return printing.brief(" ".join(text.split()))
