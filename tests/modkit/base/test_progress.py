"""Stopping long work changes no later result."""

from contextlib import suppress
from itertools import count

import pytest

from modkit.base.progress import Cancelled, Monitor
from modkit.games.catalogue import open_workspace
from modkit.jobs.reading_ahead import all_ids, read_rows


class Countdown(Monitor):
    """Stops at the checkpoint with this number."""

    def __init__(self, number):
        self._numbers, self._last = count(1), number

    @property
    def is_cancelled(self):
        return next(self._numbers) >= self._last


def shown(workspace):
    data, kind = workspace.data, workspace.game.first_view.kind
    read_rows(workspace, kind, all_ids(workspace, kind), 0)
    entries = [(entry.id, data.name(entry), entry.root) for entry in data.table(kind).entries]
    preview = workspace.preview(workspace.rules[0], {}, {})
    return entries, data.table(kind).problems, preview.edited.headline, preview.baseline.headline


@pytest.mark.parametrize("game", ["civ4", "old_world"])
def test_reading_again_after_a_stop_at_any_checkpoint_gives_the_same(demo, game):
    expected = shown(open_workspace(getattr(demo, game)))
    for number in count(1):
        workspace, was_stopped = open_workspace(getattr(demo, game)), True
        with suppress(Cancelled), Countdown(number).active():
            shown(workspace)
            was_stopped = False
        assert shown(workspace) == expected
        if not was_stopped:
            break
    assert number > 10
