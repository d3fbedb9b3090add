"""The tables, as a World of Civilization DLL loads them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from modkit.base.errors import ModkitError
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.data.woc_assets import WocAssets
from modkit.games.civ4.data.woc_merging import VARIANTS
from modkit.model.findings import Finding
from modkit.model.tables import Kind, Table
from modkit.xml.entries import XmlFile
from modkit.xml.layers import LayerFile
from modkit.xml.mentions import may_have_word
from parsers.civ4.xdr import Declaration
from schemas.civ4.woc import VARIANT_CONDITION


class WocData(Civ4Data):
    """The tables of a mod whose DLL merges a repeated entry into the earlier one."""

    assets: WocAssets
    assets_type = WocAssets

    def kinds(self) -> Sequence[Kind]:
        return self._kinds_with_variants

    def typed_kinds(self) -> Sequence[str]:
        return [kind.name for kind in self.kinds() if self._merges(kind.name)]

    def main_kind(self, kind: str) -> str:
        return kind.removesuffix(VARIANTS)

    def sources(self, kind: str) -> Sequence[LayerFile]:
        return super().sources(kind.removesuffix(VARIANTS))

    def read_table(self, kind: str) -> Table:
        table = super().read_table(kind)
        return table if kind == self.main_kind(kind) else Table(table.entries, (), table.positions)

    def is_dangling(self, target: str, text: str) -> bool:
        return bool(self.sources(target)) and super().is_dangling(target, text)

    def declarations(self, file: XmlFile) -> dict[str, Declaration] | None:
        """A schema that nothing enforces still describes the fields, but requires none."""
        declared = super().declarations(file)
        if declared is None or self.assets.family.enforces_xdr:
            return declared
        return self.files.remember((_relaxed, id(declared)), declared, lambda: _relaxed(declared))

    def general_problems(self) -> Sequence[Finding]:
        lists = self.assets.module_lists
        return [*super().general_problems(), *(lists.problems if lists else ())]

    @cached_property
    def _kinds_with_variants(self) -> list[Kind]:
        kinds = []
        for kind in super().kinds():
            kinds.append(kind)
            sources = self.sources(kind.name) if self._merges(kind.name) else ()
            if any(s.is_own and self._may_have_variants(s) for s in sources):
                title = f"{kind.title} (conditional variants)"
                kinds.append(replace(kind, name=kind.name + VARIANTS, title=title, is_fixed=True))
        return kinds

    def _may_have_variants(self, source: LayerFile) -> bool:
        with suppress(ModkitError):  # It is reported with its table.
            return self.files.parsed(source.path, may_have_word, VARIANT_CONDITION, hold=False)
        return False


def _relaxed(declarations: dict[str, Declaration]) -> dict[str, Declaration]:
    return {
        tag: replace(found, children=tuple(replace(c, required=False) for c in found.children))
        for tag, found in declarations.items()
    }
