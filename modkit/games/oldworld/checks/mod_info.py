"""Faults in a mod's `ModInfo.xml`."""

from collections.abc import Iterator

from modkit.base.errors import Place
from modkit.checks.xml.element_findings import flag, spelling_fix, value_fix
from modkit.games.oldworld.data.folders import MOD_INFO
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.model.findings import Finding, error, note, warning
from modkit.storage import disk
from modkit.xml.entries import XmlOrigin
from modkit.xml.layers import LayerFile, Owner
from parsers.xml.document import children_of, tag_of, text_of
from schemas.fields import read_boolean
from schemas.oldworld.meanings import MOD_INFO_FIELDS, MOD_INFO_SWITCHES

MISSING = error(
    "mod-info-missing",
    "There is no ModInfo.xml, so the game does not list this mod.",
    "Add one, as modkit new writes it.",
)
WRONG_ROOT = error(
    "mod-info-root",
    "The root must be <ModInfo>, without a default namespace, or the game cannot read it.",
    "Write <ModInfo>.",
)
NOT_A_SWITCH = warning(
    "mod-info-switch",
    "<{tag}> takes true or false here, not '{value}'.",
    "Write true or false, in small letters.",
)
UNKNOWN = note(
    "mod-info-field", "<{tag}> is not a field that ModInfo.xml is known to have.", "{advice}"
)
NO_PICTURE = note(
    "mod-info-picture",
    "The mod's folder has no {value}, so it is listed without a picture.",
    "Add the file, or correct the name.",
)
NOT_LOADED = warning(
    "dependency-not-loaded",
    "This mod depends on {value}, which is not loaded here. Other findings may follow from that.",
    "Name it with --mod.",
)
INCOMPATIBLE = warning(
    "incompatible-mod",
    "This mod says that it does not work with {value}, which is loaded.",
    "Load only one of them.",
)


def place_of(data: OldWorldData) -> Place:
    found = disk.find_child(data.mod_folder, MOD_INFO)
    return Place(found, 1) if found else Place(data.mod_folder)


def findings(data: OldWorldData) -> Iterator[Finding]:
    place = place_of(data)
    if data.read_only():
        return
    if place.line is None:
        yield MISSING.at(place, subject=MOD_INFO)
        return
    for file in data.load_all([LayerFile(data.layers[-1], place.file)])[0]:
        root = file.document.root
        if tag_of(root) != "ModInfo" or file.document.namespace:
            yield flag(WRONG_ROOT, XmlOrigin(file, root), MOD_INFO)
        else:
            for field in children_of(root):
                yield from _field(data, XmlOrigin(file, field))


def _field(data: OldWorldData, origin: XmlOrigin) -> Iterator[Finding]:
    tag, value = tag_of(origin.element), text_of(origin.element)
    loaded = {layer.name for layer in data.layers if layer.owner is Owner.OTHER_MOD}
    if tag not in MOD_INFO_FIELDS:
        hint, fix = spelling_fix(origin, MOD_INFO_FIELDS, of_tag=True)
        yield flag(UNKNOWN, origin, tag, fix, advice=hint)
    elif tag in MOD_INFO_SWITCHES and value not in ("true", "false"):
        truth = read_boolean(value)
        fix = None if truth is None else value_fix(origin, str(truth).lower(), is_certain=True)
        yield flag(NOT_A_SWITCH, origin, tag, fix, value=value)
    elif (
        tag == "modpicture"
        and value
        and not disk.find_child(data.mod_folder, *value.replace("\\", "/").split("/"))
    ):
        yield flag(NO_PICTURE, origin, tag, value=value)
    for item in children_of(origin.element):
        name = text_of(item)
        if tag == "modDependencies" and name not in loaded:
            yield flag(NOT_LOADED, XmlOrigin(origin.file, item), name, value=name)
        if tag == "modIncompatibilities" and name in loaded:
            yield flag(INCOMPATIBLE, XmlOrigin(origin.file, item), name, value=name)
