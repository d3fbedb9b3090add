"""A Civilization IV mod with the proportions of Caveman2Cosmos, for the stock game's loader."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from schemas.civ4.tables import LANGUAGES, TABLE_FILES, TEXT

from .author import GAME_SHARE, Author, document, group, value

_TEXT_SHARE = 0.33
_SCHEMA = "GeneratedSchema.xml"
_YIELDS = 3


class Rows(NamedTuple):
    """A list, whose rows each name an entry and give it a number."""

    row: str
    key: str
    target: str


class Table(NamedTuple):
    """The size and shape of one table to generate."""

    prefix: str
    share: float
    entry_size: int
    numbers: int
    fields: dict[str, str | Rows]
    """Each field that names something, with the table."""


_NAMED: dict[str, str | Rows] = {"Description": TEXT}
_DESCRIBED = _NAMED | {"Civilopedia": TEXT}
_BONUSES = {"BonusModifiers": Rows("BonusModifier", "BonusType", "BonusInfo")}
_TECHS = {"TechModifiers": Rows("TechModifier", "TechType", "TechInfo")}
_UNITS = {"UnitClassMods": Rows("UnitClassMod", "UnitClassType", "UnitClassInfo")}
_BUILDINGS = {"BuildingMods": Rows("BuildingMod", "BuildingClassType", "BuildingClassInfo")}
_PROMOTIONS = {"FreePromotions": Rows("FreePromotionRow", "PromotionType", "PromotionInfo")}
_TABLES = {
    "UnitArtInfo": Table("ART_DEF_UNIT", 0.07, 900, 25, {}),
    "BuildingArtInfo": Table("ART_DEF_BUILDING", 0.02, 300, 6, {}),
    "TechInfo": Table("TECH", 0.02, 1700, 40, _DESCRIBED | {"OrPreReqs": "TechInfo"}),
    "PromotionInfo": Table("PROMOTION", 0.03, 1600, 30, _NAMED | _TECHS),
    "BonusInfo": Table("BONUS", 0.01, 800, 18, _DESCRIBED | {"TechReveal": "TechInfo"}),
    "UnitClassInfo": Table("UNITCLASS", 0.015, 300, 4, _NAMED | {"DefaultUnit": "UnitInfo"}),
    "BuildingClassInfo": Table(
        "BUILDINGCLASS", 0.025, 320, 4, _NAMED | {"DefaultBuilding": "BuildingInfo"}
    ),
    "BuildingInfo": Table(
        "BUILDING",
        0.26,
        3300,
        50,
        _DESCRIBED
        | {"BuildingClass": "BuildingClassInfo", "ArtDefineTag": "BuildingArtInfo"}
        | {"PrereqTech": "TechInfo", "ObsoleteTech": "TechInfo", "Bonus": "BonusInfo"}
        | _BONUSES
        | _TECHS
        | _BUILDINGS,
    ),
    "UnitInfo": Table(
        "UNIT",
        0.22,
        3800,
        65,
        _DESCRIBED
        | {"Class": "UnitClassInfo", "EarlyArtDefineTag": "UnitArtInfo", "PrereqTech": "TechInfo"}
        | _BONUSES
        | _UNITS
        | _PROMOTIONS,
    ),
}
# The game misreads these in a module, so a mod keeps them in the main file.
_NOT_MODULAR = ("TechInfo", "PromotionInfo")


def write(game: Path, mod: Path, size: float, author: Author) -> None:
    stock = _write_layer(game / "Beyond the Sword/Assets", size * GAME_SHARE, author, {})
    author.is_careless = True
    _write_layer(mod / "Assets", size * (1 - GAME_SHARE), author, stock)
    Author.write(mod / f"{mod.name}.ini", b"[CONFIG]\r\nModularLoading = 1\r\n")


def _write_layer(
    assets: Path, size: float, author: Author, stock: dict[str, list[str]]
) -> dict[str, list[str]]:
    """A mod's main files replace the game's, and so hold the game's entries too."""
    ids = {}
    for kind, table in _TABLES.items():
        count = size * table.share / table.entry_size - len(stock.get(kind, ()))
        ids[kind] = [*stock.get(kind, ()), *author.add_ids(kind, table.prefix, count)]
    texts: dict[str, int] = {}
    schema = document(_schema(), "utf-8")
    Author.write(assets / "XML" / _SCHEMA, schema)
    for kind, table in _TABLES.items():
        is_split = stock and kind not in _NOT_MODULAR
        parts = author.split(ids[kind], size * table.share) if is_split else [ids[kind]]
        for number, names in enumerate(parts):
            path = _path(PurePosixPath(TABLE_FILES[kind]), number)
            entries = group(f"{kind}s", (_entry(kind, name, author, texts) for name in names))
            place = "../" * (len(path.parts) - 1) + f"XML/{_SCHEMA}"
            root = group(f"Civ4{kind}s", [entries], f' xmlns="x-schema:{place}"')
            Author.write(assets / path, document(root, "utf-8"))
    for number, keys in enumerate(author.split(list(texts), size * _TEXT_SHARE)):
        path = _path(PurePosixPath("Text/CIV4GameText.xml"), number)
        if number < 20 or not stock:
            path = PurePosixPath(f"XML/Text/{'Mod' if stock else 'Game'}Text{number}.xml")
        root = group("Civ4GameText", (_text(key, texts[key], author) for key in keys))
        Author.write(assets / path, document(root, "iso-8859-1"))
    return ids


def _path(main: PurePosixPath, number: int) -> PurePosixPath:
    if number == 0:
        return "XML" / main
    return PurePosixPath(f"Modules/Author{number % 12}/Pack{number}/Pack{number}_{main.name}")


def _text(key: str, words: int, author: Author) -> list[str]:
    languages = LANGUAGES[:2] if author.slips() else LANGUAGES
    texts = (
        value(name, author.prose(words) + ("" if name == "English" else " é")) for name in languages
    )
    return group("TEXT", [value("Tag", key), *texts])


def _number_tags(table: Table) -> list[str]:
    return [f"{'ib'[number % 2]}Property{number}" for number in range(table.numbers)]


def _entry(kind: str, entry_id: str, author: Author, texts: dict[str, int]) -> list[str]:
    """Adds the keys that it uses to `texts`, each with a number of words."""
    table = _TABLES[kind]
    fields = [value("Type", author.reference(kind) if author.slips(10) else entry_id)]
    for tag, target in table.fields.items():
        if isinstance(target, Rows):
            fields.append(group(tag, _rows(target, author)))
        elif target == TEXT:
            key = f"TXT_KEY_{entry_id}_{tag.upper()}"
            texts[key] = author.randint(1, 3) if tag == "Description" else author.randint(5, 70)
            # Texts are what real mods most often lack.
            fields.append(value(tag, author.misspelt(key, 0.2)))
        elif tag == "OrPreReqs":  # In any one order, prerequisites make no circle.
            names = (author.reference(target) for _ in range(4))
            needed = (name for name in names if name < entry_id or author.slips())
            fields.append(group(tag, (value("PrereqTech", name) for name in needed)))
        else:
            fields.append(value(tag, author.reference(target)))
    for tag in _number_tags(table):
        number = author.number(1 if tag[0] == "b" or author.random() < 0.6 else 300)
        fields.append(value(author.misspelt(tag, 100), number))
    if table.fields:
        yields = (value("iYield", author.number(5)) for _ in range(_YIELDS + author.slips()))
        fields.append(group("YieldChanges", yields if author.random() < 0.3 else ()))
    if author.slips(5):
        fields.insert(1, fields.pop(-2))
    return group(kind, fields)


def _rows(rows: Rows, author: Author) -> Iterator[list[str]]:
    for _ in range(author.choice((0, 0, 1, 2, 4, 12))):
        name, number = author.reference(rows.target), author.number(50)
        yield group(rows.row, [value(rows.key, name), value("iModifier", number)])


def _schema() -> list[str]:
    children: dict[str, Sequence[str]] = {"YieldChanges": ["iYield*"], "OrPreReqs": ["PrereqTech*"]}
    for kind, table in _TABLES.items():
        children |= {f"Civ4{kind}s": [f"{kind}s"], f"{kind}s": [f"{kind}*"]}
        yields = ["YieldChanges"] if table.fields else []
        children[kind] = ["Type", *table.fields, *_number_tags(table), *yields]
        for tag, rows in table.fields.items():
            if isinstance(rows, Rows):
                children |= {tag: [f"{rows.row}*"], rows.row: [rows.key, "iModifier"]}
    tags = dict.fromkeys([*children, *(t.rstrip("*") for ts in children.values() for t in ts)])
    namespaces = (
        ' xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes"'
    )
    return group("Schema", (_declaration(tag, children.get(tag, ())) for tag in tags), namespaces)


def _declaration(tag: str, children: Sequence[str]) -> list[str]:
    typed = {"i": ' dt:type="int"', "b": ' dt:type="boolean"'}.get(tag[0], "")
    content = "eltOnly" if children else "textOnly"
    repeated = ' minOccurs="0" maxOccurs="*"'
    items = (
        [f'<element type="{child.rstrip("*")}"{repeated if child[-1] == "*" else ""}/>']
        for child in children
    )
    return group("ElementType", items, f' name="{tag}" content="{content}"{typed}')
