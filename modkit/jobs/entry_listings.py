"""What uses an entry and what a language lacks, as lists whose rows lead there."""

from collections.abc import Iterator, Sequence

from modkit.base.errors import Place
from modkit.edits.text_edits import gaps, mod_editor_of
from modkit.edits.xml.mod_editor import AnyModEditor, FileUse
from modkit.jobs.listings import Listing, Row
from modkit.model.address import Address
from modkit.model.tables import Entry, GameData
from modkit.model.uses import Use
from modkit.workspace.workspace import Workspace

USES, MENTIONS = "Uses", "As text"
USE_HEADINGS = ("Entry", "Field", "File", "From")
_MOST_GAPS = 2000


def use_listings(workspace: Workspace, entry: Address) -> Iterator[Listing]:
    uses, in_files = all_uses(workspace, workspace.data.entry(entry))
    yield _listing(uses, in_files)
    if places := other_mentions(workspace.data, entry, uses, in_files):
        rows = [Row((place.short, str(place.file.parent)), place) for place in places]
        yield Listing(MENTIONS, ("File", "Folder"), rows)


def renamed_uses(workspace: Workspace, entry: Address) -> Listing:
    found = workspace.data.entry(entry)
    if not workspace.game.has_mods:  # What names it by a number or a code stays as it is.
        name = workspace.data.name(found).lower()
        uses = [use for use in workspace.data.uses(found.id) if use.node.text.lower() == name]
        return _listing(uses, [])
    content = mod_editor_of(workspace)
    uses = content.references_to(found)
    return _listing(uses, other_uses(content, found, uses))


def gap_rows(
    workspace: Workspace, languages: Sequence[str], *, everything: bool
) -> tuple[list[Row], int]:
    """The first rows, and how many there are in all."""
    found = [*gaps(workspace, languages, everything=everything)]
    rows = [
        Row((language, state, text.id, " ".join(original[:200].split())), text.address)
        for text, language, state, original in found[:_MOST_GAPS]
    ]
    return rows, len(found)


def all_uses(workspace: Workspace, entry: Entry) -> tuple[Sequence[Use], Sequence[FileUse]]:
    """Those in the values in effect, and the others."""
    if workspace.game.is_searchable and not workspace.game.has_mods:
        return workspace.data.uses(entry.id), []
    workspace.require_mods()
    content = mod_editor_of(workspace)
    uses = content.uses_of(entry)
    return uses, other_uses(content, entry, uses)


def other_uses(content: AnyModEditor, entry: Entry, uses: Sequence[Use]) -> list[FileUse]:
    """Those outside the values in effect, as in a scenario or a script."""
    known = {use.node.place for use in uses}
    return [use for use in content.file_uses(entry) if use.place not in known]


def other_mentions(
    data: GameData, entry: Address, uses: Sequence[Use], in_files: Sequence[FileUse]
) -> list[Place]:
    """The lines that spell its identifier, apart from its own and those of its uses."""
    known = {node.place for node in (*data.entry(entry).root.children, *(use.node for use in uses))}
    known |= {use.place for use in in_files}
    return [place for place in data.mentions(entry.entry) if place not in known]


def _listing(uses: Sequence[Use], in_files: Sequence[FileUse]) -> Listing:
    rows = [
        Row((*use.address[1:], origin.place.short, origin.layer_name), use.address)
        for use in uses
        if (origin := use.node.origin)
    ]
    rows += [
        Row((use.script, use.field, use.place.short, use.source.layer.name), use.place)
        for use in in_files
    ]
    return Listing(USES, USE_HEADINGS, rows)
