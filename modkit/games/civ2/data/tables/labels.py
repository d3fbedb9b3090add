"""The calendar's words in LABELS.TXT."""

from collections.abc import Iterable, Mapping, Sequence

from modkit.games.civ2.data.tables.base import SCENARIO_FILES, Civ2Table, Edit, value_node
from modkit.games.civ2.data.text_files import FoundFile
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from modkit.rules.months import MONTHS
from parsers.civ2 import labels_txt
from parsers.civ2.labels_txt import LabelsFile
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.fields import FieldSpec

_WORDS = {labels_txt.BC: "B.C.", labels_txt.AD: "A.D."} | dict(
    zip(labels_txt.MONTHS, MONTHS, strict=True)
)


class LabelTable(Civ2Table[int]):
    """The labels for the eras and months, by position."""

    kind = Kind("label", "Eras and months", SCENARIO_FILES, is_fixed=True)
    text_file: FoundFile[LabelsFile]

    def __init__(self, labels: FoundFile[LabelsFile]) -> None:
        self.text_file = labels

    def keys(self) -> Mapping[str, int]:
        present = (position for position in _WORDS if position < len(self.text_file.file.labels))
        return {f"label:{position}": position for position in present}

    def name(self, key: int) -> str:
        return _WORDS[key]

    def fields(self) -> Sequence[FieldSpec]:
        return [fields.text("word", "What the game shows in its place.")]

    def read(self, key: int) -> Sequence[Node]:
        label = self.text_file.file.labels[key]
        return [value_node("word", label.text, self.text_file.place(label.line))]

    def write(self, key: int, edit: Edit) -> Iterable[Splice]:
        if "\n" in edit.text or edit.text.startswith(("@", ";")):
            raise ValueError("a label is one line, and cannot start with @ or ;")
        if not edit.text.strip():
            edit.warn(f"With no word for {self.name(key)}, the game's dates will lack it.")
        return [self.text_file.file.replacing(self.text_file.file.labels[key], edit.text)]
