"""The demo's tables as lxml alone reads them, by the rules in docs/, without Modkit."""

from lxml import etree

_CIV4_FILES = {
    "GameSpeedInfo": ("CIV4GameSpeedInfo.xml", "Type"),
    "CultureLevelInfo": ("CIV4CultureLevelInfo.xml", "Type"),
    "BuildingInfo": ("CIV4BuildingInfos.xml", "Type"),
    "Define": ("GlobalDefines*.xml", "DefineName"),
    "TEXT": ("Text/*.xml", "Tag"),
}
_OLD_WORLD_FILES = {"effectcity": "effectCity", "turnscale": "turnScale"}


def civ4_table(request, kind, undeclared):
    """Each entry's fields by its identifier, in order."""
    pattern, id_tag = _CIV4_FILES[kind]
    files = {f.name: f for top in (request.base, request.path) for f in sorted(top.rglob(pattern))}
    entries = {}
    for file in files.values():
        for element in _root(file, undeclared).iter(f"{{*}}{kind}"):
            fields = _fields(element)
            if kind == "Define":  # The tag of a define's value only says its type.
                fields[1:2] = [("value", value) for _, value in fields[1:2]]
            entries[dict(fields)[id_tag]] = fields
    return entries


def old_world_table(request, kind, undeclared):
    name, mod = _OLD_WORLD_FILES.get(kind, kind), request.path / "Infos"
    removed = {
        text.strip()
        for file in mod.glob("remove*.xml")
        for text in _root(file, undeclared).xpath("//*/text()")
    }
    files = {f.name: f for top in (request.base / "Infos", mod) for f in top.glob(f"{name}*.xml")}
    entries = {}
    passes = ("-change", "-append", "-add")
    for file in sorted(files.values(), key=lambda f: [ending in f.name for ending in passes]):
        for element in _root(file, undeclared).iter("Entry"):
            fields = dict(_fields(element))
            entry_id = fields["zType"]
            if "-append" in file.name and entry_id in entries:
                old = entries[entry_id]
                old |= {tag: _appended(old.get(tag), rows) for tag, rows in fields.items()}
            elif entry_id in entries or (entry_id and not any(e in file.name for e in passes[:2])):
                entries[entry_id] = entries.get(entry_id, {}) | fields
    return {key: [*fields.items()] for key, fields in entries.items() if key not in removed}


def _appended(old, new):
    if not old or isinstance(old, str):
        return new
    rows = [*old]
    for tag, value in new:
        same = [n for n, row in enumerate(rows) if tag == "Pair" and row[1][0] == value[0]]
        at = same[-1] if same else len(rows)
        rows[at : at + 1] = [(tag, value)]
    return rows


def _root(file, undeclared):
    """`undeclared` is the encoding of a file that names none and is no UTF-8, if one may be so."""
    data = file.read_bytes()
    try:
        data.decode()
    except UnicodeError:
        return etree.fromstring(data, etree.XMLParser(encoding=undeclared))
    return etree.fromstring(data)


def _fields(element):
    return [
        (etree.QName(child).localname, _fields(child) or "".join(child.xpath("text()")).strip())
        for child in element.iterchildren("*")
    ]
