import os
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from modkit.demo import DEMOS, writable_copy

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # Offscreen, Qt does not ask Windows for its fonts.
    os.environ["QT_QPA_FONTDIR"] = os.path.expandvars(r"%SystemRoot%\Fonts")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep tests away from the real settings, backups and installed games."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MODKIT_HOME", str(home / "modkit"))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in ("ProgramFiles", "ProgramFiles(x86)", "APPDATA", "XDG_DOCUMENTS_DIR"):
        monkeypatch.delenv(name, raising=False)
    for name in ("PROGRAMDATA", "SYSTEMDRIVE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("modkit.workspace.installs.registry_folders", lambda key, name: [])
    monkeypatch.setattr("modkit.workspace.installs.documents_folder", lambda: home / "Documents")
    return home


@pytest.fixture
def demo(tmp_path):
    """A fresh copy of the demo, under a path with a space and a letter beyond ASCII."""
    folder = writable_copy(tmp_path.resolve() / "my Spiele ü")
    civ4, old_world, civ2, cpp, rivers = (item.request(folder) for item in DEMOS)
    return SimpleNamespace(
        folder=folder, civ4=civ4, old_world=old_world, civ2=civ2, cpp=cpp, rivers=rivers
    )
