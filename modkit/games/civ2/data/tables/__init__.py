"""One table for each kind of entry: how it is read, and what else an edit to it must change."""
