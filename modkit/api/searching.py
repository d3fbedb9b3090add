"""Where a text is written, and where an entry is used."""

from typing import TYPE_CHECKING

from modkit.api import results
from modkit.api.reading import origin_of
from modkit.api.topic import Topic
from modkit.api.values import as_text
from modkit.model.matches import Match
from modkit.workspace.searching import search
from modkit.xml.tag_search import search_tags

if TYPE_CHECKING:
    from modkit.edits.xml.mod_editor import FileUse


class Searching(Topic):
    """Searches for an entry's uses, or for a text."""

    def references(self, entry: str) -> results.References:
        """The fields and scripts that use an entry, and other lines that mention it."""
        from modkit.jobs.entry_listings import all_uses, other_mentions

        data = self._workspace.data
        found = data.find(as_text(entry, "entry"))
        uses, in_files = all_uses(self._workspace, found)
        mentions: list[results.Mention] = [
            {"file": str(place.file), "line": place.line, "field": field}
            for place, field in {u.place: u.field for u in in_files if not u.script}.items()
        ]
        for place in other_mentions(data, found.address, uses, in_files):
            mentions.append({"file": str(place.file), "line": place.line})
        references: list[results.Reference] = [
            {"kind": kind, "entry": user, "field": field, **origin_of(use.node)}
            for use in uses
            for kind, user, field in [use.address]
        ]
        references += map(_in_script, {u.place: u for u in in_files if u.script}.values())
        return {"references": references, "mentions": mentions}

    def search(self, text: str) -> results.Search:
        """The values, comments and tags' names that hold a text, in any letter case."""
        text = as_text(text, "text")
        files = list(search(self._workspace, text))
        return {
            "matches": [_match(match, text) for file in files for match in file.matches],
            "tags": [
                {
                    "tag": tag,
                    "kind": kind or None,
                    "file": str(at.file),
                    "line": at.line,
                    "layer": layer,
                }
                for tag, kind, at, layer in search_tags(self._workspace.data, text)
            ],
            "warnings": [file.warning for file in files if file.warning],
        }


def _in_script(use: "FileUse") -> results.Reference:
    return {
        "kind": "Script",
        "entry": use.script,
        "field": use.field,
        "file": str(use.source.path),
        "line": use.line,
        "offset": None,
        "layer": use.source.layer.name,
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
