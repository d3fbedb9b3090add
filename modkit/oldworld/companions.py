"""What a clone of an Old World entry needs in other tables."""

from modkit.data.paths import leaves
from modkit.data.tables import Entry
from modkit.oldworld.data import OldWorldData
from modkit.xml.editing.content_editor import Companion
from schemas.oldworld.content import EFFECT_TABLES


def companions_of(data: OldWorldData, model: Entry) -> list[Companion]:
    """What an entry does lies in effects, which can lead to further ones."""
    family = [model]
    for member in family:
        for _, node in leaves(member.root):
            found = (data.table(kind).get(node.text) for kind in EFFECT_TABLES)
            effect = next(filter(None, found), None)
            if effect and effect not in family and _belongs_to(effect, model):
                family.append(effect)
    return [Companion("effects", f"Its own effect, like {e.id}", e.address) for e in family[1:]]


def _belongs_to(effect: Entry, model: Entry) -> bool:
    """It names the model as its source, or is called after it. Any other effect is shared."""
    sources = (node.text for node in effect.root.children if node.tag.startswith("Source"))
    return model.id in sources or f"_{model.id.partition('_')[2]}_" in f"{effect.id}_"
