"""Labels, sections, units and help for the fields of Beyond the Sword's main tables.

`help/` has a file for each table, which is read when that table is first described. It lists the
fields in the form's order, in three sorts of line:

    [Section]
    Tag | Label | unit | Help.    `Parent/Tag` for a part of a list. Rows get their list's unit.
    Tag Tag                       Fields that `shared.txt` explains.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from schemas.fields import FieldSpec, Unit, ValueType

_FOLDER = Path(__file__).with_name("help")
EXPLAINED_TABLES = (
    *("UnitInfo", "BuildingInfo", "TechInfo", "CivicInfo", "PromotionInfo", "TraitInfo"),
    *("CivilizationInfo", "LeaderHeadInfo", "ImprovementInfo", "EventInfo", "EventTriggerInfo"),
)


class FieldHelp(NamedTuple):
    """What the form says about one field, and where it lists it."""

    label: str
    unit: str
    text: str
    section: str = ""
    order: int = 0

    def given_to(self, spec: FieldSpec) -> FieldSpec:
        counted = _counted_in(Unit(self.unit), spec) if self.unit else spec
        return replace(
            counted, caption=self.label, help=self.text, section=self.section, order=self.order
        )


def field_help(entry_tag: str, parent_tag: str, tag: str) -> FieldHelp | None:
    if entry_tag not in EXPLAINED_TABLES:
        return None
    return help_in(entry_tag).get(tag if parent_tag == entry_tag else f"{parent_tag}/{tag}")


@cache
def help_in(name: str) -> Mapping[str, FieldHelp]:
    return {tag: found._replace(order=order) for order, (tag, found) in enumerate(_read(name), 1)}


def _read(name: str) -> Iterator[tuple[str, FieldHelp]]:
    section = ""
    for line in (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif "|" in line:
            tag, label, unit, text = (part.strip() for part in line.split("|"))
            yield tag, FieldHelp(label, unit, text, section)
        else:
            for tag in line.split():
                yield tag, help_in("shared")[tag]._replace(section=section)


def _counted_in(unit: Unit, spec: FieldSpec) -> FieldSpec:
    if spec.children:
        return replace(spec, children=tuple(_counted_in(unit, child) for child in spec.children))
    return replace(spec, unit=unit) if spec.type is ValueType.INTEGER else spec
