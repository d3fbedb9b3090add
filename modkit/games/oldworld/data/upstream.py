"""How Old World's files are merged with upstream's."""

from modkit.games.oldworld.data.compare import CONVENTIONS
from modkit.games.oldworld.data.merge import ADDING, ID_FIELD, mode_of
from modkit.merge.dialect import Dialect, Family
from modkit.xml.data import XmlData
from modkit.xml.layers import LayerFile
from parsers.oldworld.filenames import Mode
from schemas.fields import FieldSpec, ValueType


def _family(data: XmlData, kind: str, source: LayerFile) -> Family:
    mode = mode_of(source)
    if mode in ADDING:
        return Family(kind)
    return Family(f"{kind}-{mode.value}", is_patch=True, replaces_lists=mode is Mode.CHANGE)


_REMOVAL = FieldSpec("Entry", ValueType.GROUP, (FieldSpec(ID_FIELD),), repeats=True, keyed=True)
DIALECT = Dialect(
    _family,
    CONVENTIONS.has_order,
    CONVENTIONS.comment_tags,
    other_files=FieldSpec("Root", ValueType.GROUP, (_REMOVAL,)),
)
