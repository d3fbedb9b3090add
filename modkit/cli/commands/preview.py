"""`preview`: a rule's result and its steps."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from modkit.api.project import Project
from modkit.base.errors import ModkitError, Place
from modkit.cli import flags, printing
from modkit.cli.opening import open_and_warn
from modkit.cli.printing import Report
from modkit.games.catalogue import GAMES
from modkit.rules.inputs import parts_of
from modkit.workspace.played_save import toward_the_mod


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("rule", metavar="RULE", nargs="?", help="leave out to list the rules")
    parser.add_argument("inputs", metavar="NAME=VALUE", nargs="*", help="such as speed=epic")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="ENTRY/FIELD=VALUE",
        help="try a value without saving it; repeatable",
    )
    parser.add_argument(
        "--grid",
        type=parts_of,
        metavar="ROWS,COLUMNS",
        help="lay the result out over one or two inputs, such as speed,world",
    )
    parser.add_argument(
        "--save",
        type=Path,
        metavar="FILE",
        help="take the inputs from a saved game; player=NAME or city=NAME says whose",
    )


def run(arguments: Namespace) -> Report:
    request = replace(flags.requested(arguments), save=arguments.save)
    request = toward_the_mod(GAMES, request, arguments.rule)
    workspace = open_and_warn(request)
    if workspace.game.is_played_with_mod and not workspace.game.rules:
        raise ModkitError(
            "a save has no rules of its own. Name a mod with --mod, or for the game's rules run: "
            "modkit preview GAME_FOLDER --save FILE",
            Place(workspace.path),
        )
    project = Project(workspace)
    if arguments.rule is None:
        printing.warn(workspace.plugin_failures)
        on_save: Report = project.preview_save(request.save) if request.save else {}
        return {"rules": project.rules(), **on_save}
    return project.preview(
        arguments.rule,
        flags.pairs(arguments.inputs),
        trying=flags.pairs(arguments.set),
        grid=arguments.grid,
        save=request.save,
    )


def show(report: Report) -> Iterator[str]:
    save = report.get("save")
    if "rules" not in report:
        yield report["title"]
        yield from _from_save(save) if save else ()
        yield from _grid(report) if "grid" in report else _steps(report)
    elif save is None:
        for rule in report["rules"]:
            yield f"{rule['name']}: {rule['title']} ({rule['topic']})"
            yield f"    {printing.assignments(rule['inputs']) or 'no inputs'}"
    if save and "grid" not in report:
        yield from _save_tables(save, report.get("rule"))
    yield from (f"Note: {note}" for note in report.get("notes", ()))


def _from_save(save: Report) -> Iterator[str]:
    names = {row["id"]: row["name"] for row in (*save["players"], *save["cities"])}
    who = "".join(f", {names[id]} ({id})" for id in (save["player"], save["city"]) if id in names)
    yield f"From {Path(save['path']).name}{who}: {', '.join(save['conditions']) or 'nothing'}"


def _save_tables(save: Report, rule: str | None) -> Iterator[str]:
    """The game, and the players or cities if the preview is about them."""
    for title, rows in (
        ("", [save["game"]]),
        ("Player", save["players"]),
        ("City", save["cities"]),
    ):
        if rows and (not rule or not title or "preview" in rows[0]["columns"]):
            yield ""
            yield from printing.columns(_save_table(title, rows, rule), "  ")
    yield "\n* differs (game in brackets)"


def _save_table(title: str, rows: list[Report], rule: str | None) -> Iterator[list[object]]:
    first = rows[0]
    # The game's preview is the result above. Elsewhere it replaces the column of the same rule.
    repeated = rule if title else "preview"
    keys = [key for key in first["columns"] if key != repeated]
    keys.sort(key=lambda key: key != "preview")
    headings = (first["columns"][key]["title"] for key in keys)
    yield [*([title, ""] if title else []), *first["facts"], *headings]
    for row in rows:
        names = [row["name"], row["id"]] if title else []
        facts = ("" if fact is None else fact for fact in row["facts"].values())
        yield [*names, *facts, *(_cell(row["columns"][key]) for key in keys)]


def _grid(report: Report) -> Iterator[str]:
    rows, *columns = axes = report["grid"]["axes"]
    names, cells = [axis["input"] for axis in axes], report["grid"]["cells"]
    yield printing.assignments({n: v for n, v in report["inputs"].items() if n not in names}) + "\n"
    heading = [" \\ ".join(names), *(columns[0]["labels"] if columns else ["Result"])]
    lines = [[label, *map(_cell, row)] for label, row in zip(rows["labels"], cells, strict=True)]
    yield from printing.columns([heading, *lines], "  ")
    differing = sum(cell["differs"] for row in cells for cell in row)
    label = report["baseline"]["label"].lower()
    yield f"\n* differs ({label} in brackets): {differing} of {sum(map(len, cells))}"


def _cell(cell: Report) -> str:
    return (
        f"* {cell['headline']} ({cell['baseline']['headline']})"
        if cell["differs"]
        else str(cell["headline"])
    )


def _steps(report: Report) -> Iterator[str]:
    baseline = report["baseline"]
    was = f"  ({baseline['label'].lower()}: {baseline['headline']})"
    yield from filter(None, [printing.assignments(report["inputs"])])
    yield f"\n  {report['headline']}{was * (baseline['headline'] != report['headline'])}\n"
    if report["formula"] == "mod":
        yield "The formula is the mod's own, read from its C++."
    yield from filter(None, [report["no_result"]])
    if report["details"]:
        yield from printing.columns(_details(report["details"], baseline["details"]), "  ")
        yield ""
    for number, step in enumerate(report["steps"], 1):
        value = "" if step["value"] is None else f" = {step['value']}"
        yield f"{number:2}. {step['text']}{value}"
        if code := step["code"]:
            yield f"      {printing.place(code, short=True)}  {code['text']}".rstrip()
        for read in step["inputs"]:
            place = printing.place(read, short=True) if read["file"] else "not set"
            yield f"      {read['entry']}/{read['field']} = {read['value']}  ({place})"
    if report["assumed"]:
        yield "\nAssumed, unless you set it with assume.NAME=VALUE:"
        yield from printing.columns(([*each.values()] for each in report["assumed"]), "  ")


def _details(ours: Report, theirs: Report) -> Iterator[tuple[str, str, str]]:
    for label, text in ours.items():
        yield label, text, "" if theirs.get(label) == text else f"({theirs.get(label, 'none')})"
