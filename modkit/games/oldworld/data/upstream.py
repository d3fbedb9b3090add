"""How Old World's files are merged with upstream's."""

from modkit.games.oldworld.data.compare import DIFF_RULES
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, mode_of
from modkit.merge.rules import FileGroup, MergeRules
from modkit.xml.data import XmlData
from modkit.xml.layers import LayerFile
from parsers.oldworld.filenames import Mode
from schemas.fields import FieldSpec, ValueType


def _file_group(data: XmlData, kind: str, source: LayerFile) -> FileGroup:
    mode = mode_of(source)
    if mode in ADDING:
        return FileGroup(kind)
    return FileGroup(f"{kind}-{mode.value}", is_patch=True, replaces_lists=mode is Mode.CHANGE)


_REMOVAL = FieldSpec("Entry", ValueType.GROUP, (FieldSpec(ID_FIELD),), repeats=True, keyed=True)
MERGE_RULES = MergeRules(
    _file_group,
    DIFF_RULES.has_order,
    DIFF_RULES.comment_tags,
    other_files=FieldSpec("Root", ValueType.GROUP, (_REMOVAL,)),
)
