"""Where a text is written, and where an entry is used."""

from modkit.api import results
from modkit.api.reading import origin_of
from modkit.edits.text_edits import mod_editor_of
from modkit.jobs.entry_listings import other_mentions, other_uses
from modkit.workspace.workspace import Workspace
from modkit.xml.search import Match, search


def references(workspace: Workspace, name: str) -> results.References:
    editor, entry = mod_editor_of(workspace), workspace.data.find(name)
    uses = editor.uses_of(entry)
    in_files = other_uses(editor, entry, uses)
    mentions: list[results.Mention] = [
        {"file": str(place.file), "line": place.line, "field": field}
        for place, field in {use.place: use.field for use in in_files}.items()
    ]
    for place in other_mentions(workspace.data, entry.address, uses, in_files):
        mentions.append({"file": str(place.file), "line": place.line})
    return {
        "references": [
            {"kind": kind, "entry": user, "field": field, **origin_of(use.node)}
            for use in uses
            for kind, user, field in [use.address]
        ],
        "mentions": mentions,
    }


def matches(workspace: Workspace, text: str) -> results.Search:
    files = list(search(workspace.data, text))
    return {
        "matches": [_match(match, text) for file in files for match in file.matches],
        "warnings": [file.warning for file in files if file.warning],
    }


def _match(match: Match, wanted: str) -> results.Match:
    kind, entry, field = match.address or (None, None, None)
    return {
        "kind": kind,
        "entry": entry,
        "field": field or None,
        "text": match.excerpt(wanted),
        "comment": match.is_comment,
        "file": str(match.place.file),
        "line": match.place.line,
        "layer": match.layer,
    }
