"""A file that has lost its last entry. Most schemas demand one, or the game refuses the file."""

from modkit.base.errors import ModkitError, Place
from modkit.games.civ4.data.assets import relative_path
from modkit.games.civ4.data.entries import entry_elements, entry_tag_of
from modkit.games.civ4.data.tables import Civ4Data
from modkit.xml.layers import LayerFile
from parsers.xml.document import children_of, has_children
from schemas.civ4.tables import DEFINE


def delete_if_refused(data: Civ4Data, kind: str, source: LayerFile) -> None:
    """Raises if the game needs the file too, or would then read another in its place."""
    # A long file comes in the slices that its table was just read from, and is not parsed again.
    if any(entry_elements(kind, part.document.root) for part in data.load_all([source], kind)[0]):
        return
    file, tag = data.load(source), entry_tag_of(kind)
    root, declarations = file.document.root, data.declarations(file) or {}
    rows = (child for each in declarations.values() for child in each.children if child.repeats)
    if not any(row.tag == tag and row.required for row in rows):
        return
    is_main = relative_path(source).lower() == f"xml/{data.assets.table_files.get(kind)}".lower()
    # The game's own file of this name holds only a placeholder.
    is_overrides = kind == DEFINE and source.path.name.lower() == "globaldefinesalt.xml"
    hides_another = not is_overrides and data.inherited_bytes(source.path) is not None
    if is_main or hides_another or any(map(has_children, children_of(root))):
        cause = f"this is the file's last {tag}, and the game refuses it with none"
        raise ModkitError(f"{cause}. Add another first", Place(source.path))
    data.files.write(source.path, None)
