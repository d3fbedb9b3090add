"""What a clone of an Old World entry needs in other tables."""

from collections.abc import Callable, Iterator, Sequence

from modkit.edits.xml.mod_editor import Companion, uses_in_table
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.model.paths import leaves, top_field
from modkit.model.tables import Entry
from schemas.oldworld.content import (
    EFFECT_TABLES,
    FAMILY_TABLE,
    NATION_TABLE,
    RULER_FIELDS,
    RULER_TABLES,
)


def companions_of(data: OldWorldData, model: Entry) -> list[Companion]:
    """What an entry does lies in effects, which can lead to further ones."""
    effects = _reached(data, model, EFFECT_TABLES, lambda _, effect: _belongs_to(effect, model))
    found = [Companion("effects", f"Its own effect, like {e.id}", e.address) for e in effects]
    return [*found, *_of_nation(data, model)] if model.kind == NATION_TABLE else found


def _of_nation(data: OldWorldData, nation: Entry) -> Iterator[Companion]:
    """Its families and rulers name the nation, so a copy of its entry alone would have none."""
    if rows := [use.address for use in uses_in_table(data, FAMILY_TABLE, nation.id)]:
        yield Companion("families", f"The families of {nation.id}, shared with it", rows=rows)
    for ruler in _reached(data, nation, RULER_TABLES, lambda tag, _: tag in RULER_FIELDS):
        title = f"Its own {ruler.kind}, like {ruler.id}"
        yield Companion("rulers", title, ruler.address, keeps_name=True)


def _reached(
    data: OldWorldData, start: Entry, kinds: Sequence[str], follows: Callable[[str, Entry], bool]
) -> list[Entry]:
    """The entries of these kinds that it names, and those that they name in turn."""
    reached = [start]
    for member in reached:
        for path, node in leaves(member.root):
            named = next(filter(None, (data.table(kind).get(node.text) for kind in kinds)), None)
            if named and named not in reached and follows(top_field(path), named):
                reached.append(named)
    return reached[1:]


def _belongs_to(effect: Entry, model: Entry) -> bool:
    """It names the model as its source, or is called after it. Any other effect is shared."""
    sources = (node.text for node in effect.root.children if node.tag.startswith("Source"))
    return model.id in sources or f"_{model.id.partition('_')[2]}_" in f"{effect.id}_"
