"""Headings for a long form whose fields nobody has sorted, chosen by the fields' names."""

import re
from functools import lru_cache

from schemas.fields import label_of_tag

OTHER = "Other fields"
_WORDS = {  # A field goes under the first that has one of its words.
    "Computer players": "ai flavor flavors",
    "Art and sound": "art asset icon button portrait background audio sound sounds soundscape "
    "music anim animation movie color colors colour crest font formation formations texture",
    "Text": "name names description civilopedia strategy help hint text texts title adjective "
    "quote gender genders",
    "Requirements": "prerequisite prerequisites requires required needed valid invalid obsolete "
    "min max minimum maximum",
    "Costs": "cost costs upkeep consumption maintenance price hurry",
    "Combat": "combat strength attack defense defence damage hp heal melee zoc pillage critical",
    "Yields": "yield yields commerce commerces food gold production research culture trade",
    "Opinion": "opinion attitude legitimacy",
    "Movement and sight": "move moves movement vision reveal range fatigue",
}
IDENTITY = "Identity"
_IDENTIFYING = ("Type", "zType", "Name", "Description", "name", "Class")
ORDER = (IDENTITY, *[*_WORDS][3:], OTHER, *[*_WORDS][:3])


@lru_cache(maxsize=2**12)
def section_by_name(tag: str) -> str:
    if tag in _IDENTIFYING:
        return IDENTITY
    words = set(re.findall(r"\w+", label_of_tag(tag).lower()))
    return next((title for title, own in _WORDS.items() if words & {*own.split()}), OTHER)
