"""What belongs to an Old World entry outside its own element."""

import re

from schemas.content import ContentRules, TechGrid
from schemas.oldworld.meanings import KEY_TAGS

KEY_PREFIX = "TEXT"
GENDERED_TABLE, LANGUAGE_TABLE = "genderedtext", "language"
NAME_FIELDS = ("Name", "zName", "GenderedName", "GenderedNames")
FORM_SEPARATOR = "~"
EFFECT_TABLES = ("effectplayer", "effectcity", "effectunit")
# The game compares the entries of these by position.
RANKED_TABLES = ("culture",)
# The game's code fetches the entries of these by name.
GLOBALS_PREFIX = "globals"
NATION_TABLE, FAMILY_TABLE = "nation", "family"
RULER_TABLES = ("dynasty", "character")
# The fields that lead from a nation, or from its dynasty, to those who start its game.
RULER_FIELDS = ("Founder", "FirstRuler", "DefaultDynasty", "aeDynasties")

CONTENT_RULES = ContentRules(
    TechGrid("tech", "iColumn", "iRow", first=0, box_height=1, hidden="bHide"),
    no_entry="",
    needed=re.compile(
        r"^globals|^event\w+/(aeSubjects|Subjects)/|^\w+/(Class|FamilyClass|LawClass|TeamColor)$"
    ),
    conditions=re.compile(r"^event|/\w*(Prereq|Require|Need|[vV]alid|Obsolete|Upgrade)\w*/"),
    labels=re.compile(r"^effect\w+/Source\w+$"),
)

_TEXT_FIELD = re.compile(r"z?(Name|Help|HelpText|Hint|Description|Advice|Story|Text|Nickname)")
_UNPREFIXED_ART = ("IconName", "WorkerAnimation", "CharacterSelectPortrait")


def may_hold_text(tag: str) -> bool:
    return _TEXT_FIELD.fullmatch(tag) is not None


def may_name_art(table: str, top_tag: str, tag: str) -> bool:
    """An icon or a sound is often called like an entry, without being a use of it."""
    if table == "globalstype" or tag in KEY_TAGS:
        return False
    return top_tag.startswith(("z", "az")) or top_tag in _UNPREFIXED_ART
