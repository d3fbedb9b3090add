import pytest

import modkit
from parsers.civ2.save import SaveFile
from parsers.splice import spliced
from tests.helpers import write
from tests.parsers.civ2.samples import TEST_OF_TIME, build


class Scenario:
    """The demo scenario: turn 1 is June 1941, a turn is a month, and the game ends on turn 49."""

    def __init__(self, path):
        self.path = path

    def open(self, **options):
        return modkit.open(self.path, **options)

    @property
    def save(self):
        return SaveFile(self.path.read_bytes())

    def patch(self, **values):
        """Write numbers straight into the file, as another editor would, sensible or not."""
        for name, value in values.items():
            save = self.save
            record = save.scenario if name in save.scenario.layout else save.game
            self.path.write_bytes(spliced(save.data, [record.with_number(name, value)]))

    def beside(self, name, content):
        return write(self.path.parent / name, content)


@pytest.fixture
def scenario(demo):
    return Scenario(demo.civ2.path)


@pytest.fixture
def later_edition(tmp_path):
    """A Test of Time scenario on turn 7 of 90, with the Islanders' city Café at 4,2."""
    return Scenario(write(tmp_path / "tot" / "Isles.scn", build(TEST_OF_TIME, flags=0xC0)))
