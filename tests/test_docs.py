import inspect
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import docgen
import modkit
from modkit.cli.main import main
from parsers import limits
from tests.corpus import CORPUS
from tests.helpers import replace_in
from tests.modkit.games.civ4.scenarios.samples import scenario

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
GUIDES = [ROOT / "README.md", DOCS / "command-line.md", *sorted(DOCS.glob("guides/*.md"))]
PAGES = [*ROOT.glob("*.md"), *DOCS.rglob("*.md")]
SAVE = "game.CivBeyondSwordSave"
HAS_GIT = bool(shutil.which("git"))


def read(page):
    return page.read_text("utf-8")


def test_the_api_examples_run(demo, monkeypatch):
    monkeypatch.chdir(demo.civ4.path.parent)
    scope = {}
    for example in re.findall(r"```python\n(.*?)```", read(DOCS / "api.md"), re.DOTALL):
        exec(example, scope)
    assert scope["mod"].get("GAMESPEED_EPIC", "iAnarchyPercent")["value"] == "300"


def test_the_whole_api_is_documented():
    methods = [name for name in dir(modkit.Project) if not name.startswith("_")]
    page = read(DOCS / "api.md")
    assert [name for name in (*modkit.__all__, *methods) if f"`{name}" not in page] == []
    for name, listed in re.findall(r"(?:\||,) `(\w+)\(([^`]*)\)`", page):
        function = getattr(modkit if name in modkit.__all__ else modkit.Project, name)
        parameters = [each for each in inspect.signature(function).parameters if each != "self"]
        assert re.findall(r"\w+", listed) == parameters, name


def test_the_generated_pages_are_current():
    stale = [page.name for page, text in docgen.pages().items() if read(page) != text]
    assert stale == [], "Run `python dev.py docs`."


def test_every_finding_in_the_source_is_listed():
    """The generator sees only those that are constants of a module."""
    source = "".join(map(read, ROOT.glob("modkit/**/*.py")))
    keys = set(re.findall(r'\b(?:error|warning|note|Finding)\(\s*"([a-z0-9-]+)",', source))
    assert keys == set(re.findall(r"^\| `(.+?)`", read(docgen.FOLDER / "findings.md"), re.M))


def test_every_limit_is_listed():
    figures = [
        limits.megabytes(limit) if name.endswith("BYTES") else f"{limit:,}"
        for name, limit in vars(limits).items()
        if name.isupper()
    ]
    table = read(DOCS / "reference/files.md").partition("| At most |")[2]
    assert sorted(re.findall(r"\| (\d[^|]*) \|$", table, re.M)) == sorted(figures)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    for name, anchor in re.findall(r"]\((?!https:)([^)#]*)#?([^)]*)\)", read(page)):
        yield (page.parent / name).resolve() if name else page, anchor


def test_links_lead_somewhere():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {target for target, _ in links(ROOT / "README.md")} == {ROOT / "README.md"}


def test_the_menu_commands_in_the_guides_exist():
    source = "".join(map(read, ROOT.glob("ui/**/*.py"))).replace("&", "")
    text = " ".join("".join(map(read, GUIDES)).split())
    commands = re.findall(r"\*\*(?:File|Edit|View|Help) > ([\w ]+\w)", text)
    assert "New Mod" in commands
    assert [name for name in commands if not re.search(f'"{name}…?"', source)] == []


def examples(page):
    """Each command's words, with the lines of the `text` block that follows its own."""
    blocks = re.findall(r"^```\w*\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", read(page), re.M | re.S)
    return [
        (shlex.split(line)[1:], output.splitlines())
        for block, output in blocks
        for line in block.splitlines()
        if line.startswith("modkit ")
    ]


@pytest.fixture
def modders_folder(demo, monkeypatch):
    """The game's Mods folder, with all that the guides name. MyMod is the demo's mod."""
    folder = demo.civ4.base / "Beyond the Sword" / "Mods"
    speeds = "Assets/XML/GameInfo/CIV4GameSpeedInfo.xml"
    for name in ("MyMod", "Parent-1.0", "Parent-1.1"):
        shutil.copytree(demo.civ4.path, folder / name)
        (folder / name / "Long Revolutions.ini").rename(folder / name / f"{name}.ini")
        shutil.copy(folder.parent / speeds, folder / name / speeds)
    replace_in(folder / "Parent-1.1" / speeds, "<iTrainPercent>67", "<iTrainPercent>70")
    git = ["git", "-C", folder / "MyMod", "-c", "user.name=Me", "-c", "user.email=me@example.com"]
    for command in ("init", "add .", "commit -m First", "tag v1.0") if HAS_GIT else ():
        subprocess.run([*git, *command.split()], check=True, capture_output=True)
    project = modkit.open(folder / "MyMod")
    project.set("GAMESPEED_EPIC", "iAnarchyPercent", 200)
    project.save()
    shutil.copy(demo.civ2.path, folder)
    shutil.copytree(demo.rivers.path, folder / "Two Rivers")
    scenario(folder, name="Europe.CivBeyondSwordWBSave")
    if CORPUS.is_dir():
        shutil.copyfile(CORPUS / "civ4-saves/saves/dutch.CivBeyondSwordSave", folder / SAVE)
    monkeypatch.chdir(folder)


@pytest.mark.usefixtures("modders_folder")
@pytest.mark.parametrize("page", [*filter(examples, GUIDES)], ids=lambda page: page.name)
def test_the_commands_in_the_guides_work(page, capsys):
    for words, lines in examples(page):
        if (SAVE not in words or CORPUS.is_dir()) and ("--revision" not in words or HAS_GIT):
            status, printed = main(words), capsys.readouterr()
            assert status == 0, (words, printed.err)
            assert [line for line in lines if line not in printed.out] == [], words
