"""What belongs to a Civilization IV entry outside its own element."""

import re

from schemas.content import ContentRules, TechGrid

KEY_PREFIX = "TXT_KEY"
NAME_FIELDS = ("Description", "ShortDescription")
KEY_ENDINGS = {"Description": "", "Civilopedia": "_PEDIA", "ShortDescription": "_SHORT_DESC"}
FORM_TAGS = ("Text", "Gender", "Plural")

# Kind to the field that names its class, the kind of that class, and the class's field for it.
CLASSES = {
    "UnitInfo": ("Class", "UnitClassInfo", "DefaultUnit"),
    "BuildingInfo": ("BuildingClass", "BuildingClassInfo", "DefaultBuilding"),
}
# Films and interface pictures are shared between entries, so they are not among these.
OWN_ART_KINDS = (
    "BonusArtInfo",
    "BuildingArtInfo",
    "CivilizationArtInfo",
    "FeatureArtInfo",
    "ImprovementArtInfo",
    "LeaderheadArtInfo",
    "TerrainArtInfo",
    "UnitArtInfo",
)
SPEEDS, CULTURE_LEVELS = "GameSpeedInfo", "CultureLevelInfo"
CIVILIZATIONS, DIPLOMACY = "CivilizationInfo", "DiplomacyInfo"
SPEAKERS = ("LeaderHeadInfo", CIVILIZATIONS)
"""The kinds that a diplomacy response can be meant for."""

CONTENT_RULES = ContentRules(
    TechGrid("TechInfo", "iGridX", "iGridY", first=1, box_height=2),
    no_entry="NONE",
    needed=re.compile(
        r"^(Define/|AnimationPath/|PlayerColorInfo/|MainMenu/|RouteModelInfo/|SpaceShipInfo/)"
        r"|^UnitInfo/(Class|Domain|DefaultUnitAI)$|^BuildingInfo/BuildingClass$|^TechInfo/Era$"
        r"|^CivicInfo/CivicOptionType$|^BonusInfo/BonusClassType$|ArtDefineTag$"
        r"|^CivilizationInfo/(InitialCivics/|ArtStyleType$|DefaultPlayerColor$)"
    ),
    conditions=re.compile(r"/\w*(Pre[rR]eq|Require|Need|Valid|Obsolete|Upgrade)\w*/"),
    never_empty=re.compile(r"^CivilizationInfo/Leaders/"),
    filters=re.compile(r"^DiplomacyInfo/Responses/Response/\w+/\w+/\w+Type$"),
)
