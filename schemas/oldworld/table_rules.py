"""How Old World's tables are best shown."""

from schemas.oldworld.content import CONTENT_RULES, RANKED_TABLES
from schemas.table_rules import PrerequisiteList, StageColumn, TableRules, TreeRules

_GRID = CONTENT_RULES.tech_grid

TABLE_RULES = TableRules(
    usual={
        "unit": "iProduction iStrength iMovement Tier TechPrereq NationPrereq iHPMax iRangeMax "
        "iVision aiYieldCost aiYieldConsumption aeUnitTrait aeUpgradeUnit",
        "improvement": "iBuildTurns Tier Class CulturePrereq aiYieldCost aiYieldOutput "
        "aiYieldConsumption iVP bWonder bUrban EffectCity",
        "project": "iCivics Tier TechPrereq ProjectPrereq MinimumCulture aiYieldCost iMaxCount "
        "bRepeat EffectCity Bonus",
        "tech": "iCost iColumn iRow abTechPrereq bHide bTrash EffectPlayer BonusDiscover",
    },
    plotted={"unit": ("iProduction", "iStrength"), "tech": ("iColumn", "iCost")},
    stage=StageColumn(
        "Tier",
        "The tree's column of the technology that it needs, counted from 0.",
        ("TechPrereq", "Class.TechPrereq", "LawClass.TechPrereq"),
        _GRID.kind,
        _GRID.column,
    ),
    ranked=RANKED_TABLES,
    tree=TreeRules(_GRID, "iCost", (PrerequisiteList("abTechPrereq", needs_all=True),)),
)
