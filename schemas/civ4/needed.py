"""The references that the game follows without asking whether they are set."""

_NO_ART = "The game has nothing to draw for it, and is likely to crash"
_READS_OUTSIDE = "The game reads outside its table of {}, and may crash"

# What happens without each, by kind and path. The schemas let them all be empty.
NEEDED_REFERENCES = {
    "UnitInfo": {
        "Class": _READS_OUTSIDE.format("unit classes"),
        "Domain": "The game does not know whether it moves on land, at sea or in the air",
        "DefaultUnitAI": "The game counts each such unit outside its table of roles, and may crash",
        "UnitMeshGroups/UnitMeshGroup/EarlyArtDefineTag": _NO_ART,
    },
    "BuildingInfo": {
        "BuildingClass": _READS_OUTSIDE.format("building classes"),
        "ArtDefineTag": _NO_ART,
    },
    "BonusInfo": {
        "BonusClassType": _READS_OUTSIDE.format("resource classes"),
        "ArtDefineTag": _NO_ART,
    },
    "CivicInfo": {"CivicOptionType": _READS_OUTSIDE.format("civic options")},
    "TechInfo": {"Era": "It counts as older than the first era, so every player starts with it"},
    "CivilizationInfo": {"ArtDefineTag": _NO_ART},
    "FeatureInfo": {"ArtDefineTag": _NO_ART},
    "ImprovementInfo": {"ArtDefineTag": _NO_ART},
    "LeaderHeadInfo": {"ArtDefineTag": _NO_ART},
    "TerrainInfo": {"ArtDefineTag": _NO_ART},
}
TEMPLATE_SUFFIX = "_DEFAULTS"
"""AdvCiv takes omitted fields from an entry so named, which is never in a game itself."""
