"""Everything that `check` looks for in an Old World mod. Each module has one subject."""

from collections.abc import Iterator

from modkit.findings import Finding
from modkit.oldworld.checks import files, merging, mod_info, sense, strangers, values
from modkit.oldworld.data import OldWorldData
from modkit.storage import disk
from modkit.xml.flagging import up_to_a_dll, with_repairs


def findings(data: OldWorldData, stock: OldWorldData) -> Iterator[Finding]:
    yield from with_repairs(data, data.problems())
    yield from mod_info.findings(data)
    unknown = strangers.Strangers()
    found = [
        *files.findings(data, stock, unknown),
        *values.findings(data, stock, unknown),
        *merging.findings(data, unknown),
        *sense.findings(data),
        *unknown.findings(mod_info.place_of(data)),
    ]
    has_dll = not data.read_only() and disk.list_files(data.mod_folder, ".dll", recursive=False)
    yield from (up_to_a_dll(finding) if has_dll else finding for finding in found)
