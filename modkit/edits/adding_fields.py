"""Add Field: a new tag, declared in the schema and written into every entry."""

import re

from modkit.base.errors import ModkitError, closest_or_all, did_you_mean
from modkit.model.address import Address
from modkit.model.new_fields import TYPES, NewField
from modkit.model.tables import GameData
from modkit.workspace.workspace import Workspace
from schemas.fields import FieldSpec, type_by_prefix

_TAG = re.compile(r"(?!(?i:xml))[A-Za-z_][A-Za-z0-9_]*")


def new_field(
    data: GameData, kind: str, tag: str, type: str = "", value: str | None = None, after: str = ""
) -> NewField:
    """What the user has asked for, checked. Left out, the type goes by the tag's prefix."""
    kind, tag = data.kind(kind).name, tag.strip().removeprefix("<").removesuffix(">")
    if not _TAG.fullmatch(tag):
        raise ModkitError(f"'{tag}' is no tag. Use letters, digits and _, with a letter first.")
    fields = [child.name for child in data.kind_spec(kind).children]
    if taken := next((name for name in fields if name.lower() == tag.lower()), None):
        raise ModkitError(f"{kind} has a field called {taken} already.")
    if after and after not in fields:
        raise ModkitError(f"{kind} has no field called {after}.{did_you_mean(after, fields)}")
    if type and type not in TYPES:
        raise ModkitError(f"there is no type called {type}.{closest_or_all(type, TYPES)}")
    spec = FieldSpec(tag, TYPES[type] if type else type_by_prefix(tag))
    try:
        return NewField(kind, tag, spec.type, spec.accept(value or spec.neutral), after)
    except ValueError as error:
        raise ModkitError(str(error)) from error


def add_field(workspace: Workspace, field: NewField, subject: Address | None = None) -> None:
    """As one undo step."""
    require_schemas(workspace)
    add = workspace.require_mods().add_field
    assert add is not None
    label = f"Add {field.tag} to {field.kind}"
    with workspace.editing(label, subject or Address(field.kind)) as editor:
        add(editor, field)


def require_schemas(workspace: Workspace) -> None:
    if workspace.require_mods().add_field is None:
        cause = f"{workspace.game.title} has no schemas: its code alone decides which fields exist"
        raise ModkitError(cause, workspace.data.place)


def reminder(tag: str) -> str:
    return f"<{tag}> has no effect in the game until the mod's DLL reads it."
