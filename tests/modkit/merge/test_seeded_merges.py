"""Two seeded sets of edits to a real mod, made and read back with lxml alone."""

import copy
import json
import random
import re

import pytest
from lxml import etree

from modkit.cli.main import main
from tests.corpus import (
    CIV4,
    CIV4_GAME,
    OLD_WORLD,
    OLD_WORLD_GAME,
    needs_corpus,
    snapshot,
    writable,
)

pytestmark = needs_corpus
MODS = {
    "AdvCiv": (
        CIV4 / "mods/AdvCiv",
        CIV4_GAME,
        "Type",
        r"/CIV4(Unit|Building|Tech|Promotion|Civic|LeaderHead|Bonus)Infos\.xml",
    ),
    "Dune": (
        OLD_WORLD / "mods/Dynasties-of-Dune",
        OLD_WORLD_GAME,
        "zType",
        r"/(unit|effectUnit|effectCity|effectPlayer|improvement|character|tech|project)-\w+\.xml",
    ),
}
PAIR_KEYS = {"FlavorType", "zIndex"}


class Copy:
    """One version of a mod, with the files that get edited."""

    def __init__(self, folder, id_tag, pattern):
        self.folder, self.id_tag = folder, id_tag
        files = [f for f in sorted(folder.rglob("*.xml")) if re.search(pattern, f.as_posix())]
        self.trees = {file: etree.parse(file) for file in files}

    def entries(self):
        names = (n for tree in self.trees.values() for n in tree.iterfind(f".//{{*}}{self.id_tag}"))
        return {name.text: name.getparent() for name in names if name.text}

    def numbers(self):
        """Each whole number that is a field of an entry, or the value of a pair in one."""
        found = {}
        for name, entry in self.entries().items():
            for field in entry.iterchildren("*"):
                found[name, tag(field)] = field
                for row in field.iterchildren("*"):
                    parts = list(row.iterchildren("*"))
                    if len(parts) == 2 and tag(parts[0]) in PAIR_KEYS:
                        found[name, f"{tag(field)}/{parts[0].text}"] = parts[1]
        return {
            key: e
            for key, e in found.items()
            if tag(e).startswith("i") and re.fullmatch(r"-?\d+", e.text or "")
        }

    def save(self):
        for file, tree in self.trees.items():
            tree.write(file, encoding="utf-8", xml_declaration=True)


def tag(element):
    return etree.QName(element).localname


def edit(version, side, plan):
    numbers, entries = version.numbers(), version.entries()
    for count, (key, value) in enumerate(plan["values"].items()):
        numbers[key].text = value
        if count % 10 == 0:
            numbers[key].addprevious(etree.Comment(f" {side} {key} "))
    for name in plan["cloned"]:
        clone = copy.deepcopy(entries[name])
        clone.find(f"{{*}}{version.id_tag}").text = f"{name}_{side}"
        entries[name].addnext(clone)
    for name in plan["moved"]:
        entries[name].getparent().append(entries[name])
    for name in plan["removed"]:
        entries[name].getparent().remove(entries[name])
    version.save()


def plans(rng, version):
    numbers = {key: int(element.text) for key, element in version.numbers().items()}
    names = rng.sample(sorted(version.entries()), 40)
    removed, cloned = names[:10], names[10:30]
    keys = rng.sample(sorted(key for key in numbers if key[0] not in removed + cloned), 340)
    alike, clashing, rest = keys[:20], keys[20:40], keys[40:]
    both = []
    for side in (0, 1):
        values = {key: str(numbers[key] + 1000) for key in (*alike, *rest[side::2])}
        values |= {key: str(numbers[key] + 2000 + side) for key in clashing}
        moved = names[30:][side::2]
        both.append(
            {
                "values": values,
                "removed": removed[side::2],
                "cloned": cloned[side::2],
                "moved": moved,
            }
        )
    return *both, clashing


@pytest.mark.parametrize(("name", "prefer"), [("AdvCiv", "theirs"), ("Dune", "mine")])
def test_both_sets_are_kept_and_only_true_conflicts_reported(name, prefer, tmp_path, capsys):
    source, game, *reading = MODS[name]
    old, mine, new = (writable(source, tmp_path / part) for part in ("old", "mine", "new"))
    original = Copy(old, *reading)
    my_plan, their_plan, clashing = plans(random.Random(5), original)
    edit(Copy(mine, *reading), "MINE", my_plan)
    edit(Copy(new, *reading), "THEIRS", their_plan)
    before = snapshot(mine)
    command = ["merge", *map(str, (mine, old, new)), "--base", str(game), "--json"]

    assert main(command) == 1
    report = json.loads(capsys.readouterr().out)
    assert sorted((c["entry"], c["field"]) for c in report["conflicts"]) == sorted(clashing)
    for conflict in report["conflicts"]:
        key = conflict["entry"], conflict["field"]
        assert conflict["mine"] == my_plan["values"][key]
        assert conflict["theirs"] == their_plan["values"][key]
    assert (report["files"], report["warnings"], snapshot(mine)) == ([], [], before)

    assert main([*command, "--prefer", prefer]) == 0
    expected = {key: element.text for key, element in original.numbers().items()}
    sides = [("MINE", my_plan), ("THEIRS", their_plan)]
    for side, plan in sides if prefer == "theirs" else reversed(sides):
        clones = {(f"{e}_{side}", f): v for (e, f), v in expected.items() if e in plan["cloned"]}
        expected |= clones | plan["values"]
        expected = {key: value for key, value in expected.items() if key[0] not in plan["removed"]}
    merged = Copy(mine, *reading)
    assert {key: element.text for key, element in merged.numbers().items()} == expected
    text, entries = b"".join(snapshot(mine).values()).decode("latin-1"), merged.entries()
    for side, plan in sides:
        assert [key for key in [*plan["values"]][::10] if f" {side} {key} " not in text] == []
        assert entries.keys().isdisjoint(plan["removed"])
        for entry in plan["cloned"]:
            assert next(entries[entry].itersiblings("*")) is entries[f"{entry}_{side}"]
    moved = {entries[entry] for _, plan in sides for entry in plan["moved"]}
    assert all(set(entry.itersiblings("*")) <= moved for entry in moved)
