"""Time to change the cost of every unit in AdvCiv: as one batch, against cell by cell."""

import time
from functools import partial
from pathlib import Path

from modkit.games.catalogue import open_workspace
from modkit.model.address import Address
from modkit.model.changes import setting
from modkit.model.editor import FieldEdit
from modkit.workspace.game import Request

CIV4 = Path(__file__).resolve().parents[2] / "shared" / "corpus" / "civ4"


def seconds(*, is_batched: bool) -> float:
    workspace = open_workspace(Request(CIV4 / "mods" / "AdvCiv", CIV4 / "install"))
    edits = [
        FieldEdit(unit.address._replace(field="iCost"), partial(setting, typed="777"))
        for unit in workspace.data.table("UnitInfo").entries
    ]
    start = time.process_time()
    with workspace.editing("Set the costs", Address("UnitInfo")) as editor:
        if is_batched:
            editor.change_fields(edits)
        else:
            for edit in edits:
                editor.change_field(edit)
    return time.process_time() - start


if __name__ == "__main__":
    batched, single = seconds(is_batched=True), seconds(is_batched=False)
    print(
        f"Batch {batched:.2f} s, cell by cell {single:.2f} s: {single / batched:.0f} times as fast"
    )
