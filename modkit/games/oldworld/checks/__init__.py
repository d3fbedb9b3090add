"""Everything that `check` looks for in an Old World mod. Each module has one subject."""

from collections.abc import Iterator
from itertools import chain

from modkit.checks.xml.element_findings import softened_for_a_dll, with_repairs
from modkit.games.oldworld.checks import (
    digests,
    files,
    game_version,
    gameplay,
    merging,
    mod_info,
    names,
    nations,
)
from modkit.games.oldworld.checks.own_names import OwnNames
from modkit.games.oldworld.data.tables import OldWorldData
from modkit.model.findings import Finding
from modkit.storage import disk


def findings(data: OldWorldData, baseline: OldWorldData) -> Iterator[Finding]:
    mod, stock = digests.catalogues(data, baseline)
    yield from with_repairs(data, mod.problems())
    yield from mod_info.findings(data)
    # Every part says what it needs before any is read, so that a file is parsed once for all.
    parts = [part.findings(mod, stock) for part in (files, names, merging)]
    parts += gameplay.findings(mod), nations.findings(mod, stock)
    found = game_version.judged([*chain(*parts)], OwnNames(mod, stock), mod_info.place_of(data))
    has_dll = not data.read_only() and disk.list_files(data.mod_folder, ".dll", recursive=False)
    yield from (softened_for_a_dll(finding) if has_dll else finding for finding in found)
