"""The side pane: the card of the selected entry, above the previews that it feeds."""
