"""What a merge has to know about a game."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from modkit.xml.data import XmlData
from modkit.xml.layers import LayerFile
from schemas.fields import FieldSpec


class FileGroup(NamedTuple):
    """Files between which an entry can move and mean the same."""

    name: str
    is_patch: bool = False
    """Its entries amend others, so an omitted field is not the same as its default."""
    replaces_lists: bool = False
    """A list in a patch stands for the whole list."""


@dataclass(frozen=True)
class MergeRules:
    """How one game's XML is merged."""

    file_group: Callable[[XmlData, str, LayerFile], FileGroup]
    """Of a file that feeds a kind."""
    has_order: Callable[[str], bool]
    comment_tags: Collection[str] = ()
    field_names: Mapping[str, str] = field(default_factory=dict)
    """For tags that go by another name in a field's path."""
    other_files: FieldSpec = field(default=FieldSpec(""))
    """What is known of the root of an XML file that feeds no table."""
