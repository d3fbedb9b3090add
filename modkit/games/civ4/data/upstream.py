"""How Civilization IV's files are merged with upstream's."""

from modkit.games.civ4.data.assets import is_module, relative_path
from modkit.games.civ4.data.compare import DIFF_RULES
from modkit.games.civ4.data.entries import VALUE, entry_tag_of
from modkit.games.civ4.data.woc_tables import WocData
from modkit.merge.rules import FileGroup, MergeRules
from modkit.xml.data import XmlData
from modkit.xml.layers import LayerFile
from schemas.civ4.tables import DEFINE_VALUE_TAGS


def _file_group(data: XmlData, kind: str, source: LayerFile) -> FileGroup:
    """A World of Civilization module amends entries, and can be switched off by itself."""
    tag = entry_tag_of(kind)
    if isinstance(data, WocData) and is_module(source) and kind in data.typed_kinds():
        return FileGroup(f"{tag} in {relative_path(source).lower()}", is_patch=True)
    return FileGroup(tag)


MERGE_RULES = MergeRules(
    _file_group,
    has_order=lambda kind: DIFF_RULES.has_order(entry_tag_of(kind)),
    field_names=dict.fromkeys(DEFINE_VALUE_TAGS, VALUE),
)
