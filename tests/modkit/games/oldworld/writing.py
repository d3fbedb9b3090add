"""Small Old World files for tests."""

from tests.helpers import write

STRONG, RATES = "EFFECTCITY_CULTURE_STRONG", "aiYieldRatePopulation"
STOCK_RATES = {"YIELD_FOOD": "-30", "YIELD_IRON": "-10", "YIELD_STONE": "-10"}


def entry(name, fields=""):
    return table({name: fields})


def table(entries):
    rows = (f"<Entry><zType>{name}</zType>{fields}</Entry>" for name, fields in entries.items())
    return f"<Root>{''.join(rows)}</Root>"


def rates(**values):
    pairs = (f"<Pair><zIndex>{k}</zIndex><iValue>{v}</iValue></Pair>" for k, v in values.items())
    return f"<{RATES}>{''.join(pairs)}</{RATES}>"


def items(tag, *values):
    return f"<{tag}>{''.join(f'<zValue>{value}</zValue>' for value in values)}</{tag}>"


def in_game(demo, name, entries):
    return write(demo.folder / "oldworld/game/Infos" / name, table(entries))


def in_mod(demo, name, entries):
    return write(demo.old_world.path / "Infos" / name, table(entries))


def packed(path):
    return "".join(path.read_text(encoding="utf-8-sig").split())
