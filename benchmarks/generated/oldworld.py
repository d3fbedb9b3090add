"""An Old World mod with the game's own proportions: mostly events, and a third of it text."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .author import GAME_SHARE, Author, document, group, value

_TEXT = "text"
_TEXT_SHARE = 0.31
_CHANGED_SHARE = 0.2
"""Of the game's entries, which the mod changes or appends to."""


class Table(NamedTuple):
    """The size and shape of one table to generate."""

    share: float
    entry_size: int
    fields: dict[str, str]
    """Each field, with the table that it names. The prefix gives its shape."""


def _numbers(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "")


_NAME = {"Name": _TEXT}
_TABLES = {
    "tech": Table(0.003, 380, _NAME | {"abTechPrereq": "tech", "BonusDiscover": "bonus"}),
    "trait": Table(0.01, 480, _NAME | {"aeTraitInvalid": "trait", "aiYieldRate": "yield"}),
    "effectCity": Table(0.015, 530, _NAME | {"aiYieldRate": "yield", "aiUnitXP": "unit"}),
    "improvement": Table(
        0.012, 500, _NAME | {"EffectCity": "effectCity", "TechPrereq": "tech", "aiCost": "yield"}
    ),
    "unit": Table(
        0.01, 560, _NAME | {"TechPrereq": "tech", "aeUpgradeUnit": "unit", "aiYieldCost": "yield"}
    ),
    "subject": Table(0.04, 400, {"aeTraitAny": "trait", "TechPrereq": "tech", "Unit": "unit"}),
    "bonus": Table(0.13, 480, {"aeAddTraits": "trait", "aiGlobalYields": "yield", "Tech": "tech"}),
    "eventOption": Table(
        0.19, 480, {"Text": _TEXT, "aeBonuses": "bonus", "aeSubjectReqs": "subject"}
    ),
    "eventStory": Table(
        0.28,
        800,
        _NAME
        | {"Text": _TEXT, "aeSubjects": "subject", "aeOptions": "eventOption"}
        | {"aeBonuses": "bonus", "aeEventStoryRepeat": "eventStory"},
    ),
}
_COMMON = _numbers("iWeight", "iPriority", "iRepeatTurns", "bHidden", "bMultiples", "zIconName")


def write(game: Path, mod: Path, size: float, author: Author) -> None:
    author.ids["yield"] = ["YIELD_FOOD", "YIELD_IRON", "YIELD_STONE", "YIELD_WOOD"]
    _write_layer(game / "Infos", "core{}", size * GAME_SHARE, author)
    stock = {table: list(author.ids[table]) for table in _TABLES}
    author.is_careless = True
    _write_layer(mod / "Infos", "part{}-add", size * (1 - GAME_SHARE), author)
    for table, ids in stock.items():
        for ending in ("change", "append"):
            edited = author.sample(ids, int(len(ids) * _CHANGED_SHARE / 2))
            entries = [_entry(table, name, author, {}, fullness=0.2) for name in edited]
            _write_file(mod / "Infos" / f"{table}-{ending}.xml", entries)


def _write_layer(infos: Path, ending: str, size: float, author: Author) -> None:
    new = {
        name: author.add_ids(name, name.upper(), size * table.share / table.entry_size)
        for name, table in _TABLES.items()
    }
    texts: dict[str, int] = {}
    for name, table in _TABLES.items():
        for number, ids in enumerate(author.split(new[name], size * table.share)):
            template = group(
                "Entry", (value(tag, "") for tag in ("zType", *table.fields, *_COMMON))
            )
            entries = [_entry(name, entry_id, author, texts, fullness=0.8) for entry_id in ids]
            _write_file(infos / f"{name}-{ending.format(number)}.xml", [template, *entries])
    for number, keys in enumerate(author.split(list(texts), size * _TEXT_SHARE)):
        entries = [
            group("Entry", [value("zType", key), value("en-US", author.prose(texts[key]))])
            for key in keys
        ]
        _write_file(infos / f"{_TEXT}-{ending.format(number)}.xml", entries)


def _write_file(path: Path, entries: list[list[str]]) -> None:
    Author.write(path, document(group("Root", entries), "utf-8-sig"))


def _entry(
    table: str, entry_id: str, author: Author, texts: dict[str, int], fullness: float
) -> list[str]:
    """Adds the keys that it uses to `texts`, each with a number of words."""
    fields = [value("zType", author.reference(table) if author.slips(10) else entry_id)]
    for tag, target in (_TABLES[table].fields | _COMMON).items():
        if author.random() > fullness or (target == _TEXT and fullness < 0.5):
            continue
        if target == _TEXT:
            key = f"TEXT_{entry_id}_{tag.upper()}"
            texts[key] = author.randint(1, 4) if tag == "Name" else author.randint(5, 100)
            fields.append(value(tag, author.misspelt(key)))
        elif tag.startswith("a"):
            fields.append(group(tag, _rows(tag, target, entry_id, author)))
        elif target:
            fields.append(value(tag, author.reference(target)))
        else:
            text = author.prose(1) if tag[0] == "z" else author.number(1 if tag[0] == "b" else 40)
            fields.append(value(author.misspelt(tag, 20), text))
    return group("Entry", [*fields, *(fields[-1:] if author.slips(10) else ())])


def _rows(tag: str, target: str, entry_id: str, author: Author) -> Iterator[list[str]]:
    for _ in range(author.randint(1, 5)):
        name = author.reference(target)
        if tag.startswith("ae"):
            yield value(author.misspelt("zValue", 50), name if author.random() < 0.8 else "")
        elif tag.startswith("ai"):
            yield group("Pair", [value("zIndex", name), value("iValue", author.number(90))])
        elif name < entry_id or author.slips():  # In any one order, prerequisites make no circle.
            yield group("Pair", [value("zIndex", name), value("bValue", 1)])
