"""Using the built package as a modder would, on a new Windows under Wine that has no Python."""

import json
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import modkit
from devtools import debian
from devtools.building import ROOT
from devtools.windows import desktop, launchers, package, python, wine
from devtools.windows.launchers import RUNTIME
from modkit.demo import DEMOS, writable_copy

SCREENSHOT = package.DIST / "trial.png"
_CORPUS = ROOT.parent / "shared" / "corpus" / "civ4"
_FOLDER = "Jörg's Werkzeuge/Modkit Ж"
_FIELD = ("GAMESPEED_EPIC", "iAnarchyPercent")
_LONG_PATH = ";".join(rf"%USERPROFILE%\Some Program {number}\bin" for number in range(100))
_CLASSES, _ENVIRONMENT = r"HKCU\Software\Classes", r"HKCU\Environment"
_INSTALLED = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall"
_STILL_RUNNING = 3


def expect(is_so: object, what: str) -> None:
    if not is_so:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def run_trial() -> None:
    if not (package.INSTALLER.exists() and package.ZIP.exists()):
        raise debian.UnavailableError("Build the package first, with `python dev.py package`.")
    python.require_suitable_system()
    debian.require_packages(*wine.PACKAGES, *desktop.PACKAGES, *package.PACKAGES)
    wine.keep_to_one_core()
    with TemporaryDirectory() as scratch, desktop.started() as screen:
        wine.Wine(Path(scratch, "prefix")).create()
        trial = Trial(Path(scratch), screen)
        try:
            trial.install()
            trial.use_the_command_line()
            trial.use_the_window()
            trial.upgrade()
            trial.uninstall()
        finally:
            trial.wine.stop()
    print(f"Now look at {SCREENSHOT}.")


class Trial:
    """One user's computer, from before installing until after uninstalling."""

    def __init__(self, scratch: Path, screen: desktop.Desktop) -> None:
        self.scratch, self.screen = scratch, screen
        # As another Python, and another program's Qt, might have left them.
        foreign = dict.fromkeys(("PYTHONHOME", "PYTHONPATH", "PYTHONEXECUTABLE"), ".")
        self.wine = wine.Wine(scratch / "prefix", {"DISPLAY": screen.display} | foreign)
        self.folder = self.wine.drive_c / _FOLDER
        self.mod = self.wine.drive_c / "Мои моды" / "My Mod"
        self.game = self._copy_a_mod()
        for name in ("argparse.py", "modkit.py", "runpy.py", "python3.dll", "sqlite3.dll"):
            (self.mod / name).write_text("raise SystemExit('A file of the mod was run.')")
        self.others = [self.folder / name for name in ("uninstall.exe", "notes.txt")]
        self.folder.mkdir(parents=True)
        for file in self.others:
            file.write_text("Not Modkit's.")
        self.run("reg", "add", _ENVIRONMENT, "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", _LONG_PATH)
        self.run("reg", "add", rf"{_CLASSES}\.CivBeyondSwordSave", "/ve", "/d", "TheGame")
        # There is no window manager, so Wine must draw the title bar with the icon.
        self.run("reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", "Decorated", "/d", "N")
        self.registry_before = self.registry()

    def _copy_a_mod(self) -> Path:
        """A real one if the corpus is there. Returns its game's folder."""
        if _CORPUS.is_dir():
            mod, game = _CORPUS / "mods" / "AdvCiv", _CORPUS / "install"
        else:
            demo = DEMOS[0].request(writable_copy(self.scratch / "demo"))
            assert demo.base
            mod, game = demo.path, demo.base
        print(f"The mod is {mod.name}.")
        for file in filter(Path.is_file, mod.rglob("*")):  # Without its read-only permissions.
            copy = self.mod / file.relative_to(mod)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        return game

    def run(self, *command: str | Path) -> tuple[int, str]:
        with self.wine.start(*command, cwd=self.mod) as process:
            output = process.communicate()[0]
        return process.returncode, output.decode(errors="replace").strip()

    def on_the_mod(self) -> tuple[str, ...]:
        return self.wine.path(self.mod), "--base", self.wine.path(self.game)

    def modkit(self, command: str, *words: str) -> tuple[int, str]:
        return self.run(self.folder / "modkit.exe", command, *self.on_the_mod(), *words)

    def registry(self) -> dict[str, str]:
        file, texts = self.scratch / "export.reg", {}
        for key in (_CLASSES, _ENVIRONMENT, _INSTALLED):
            file.write_text("", "utf-16")
            self.run("reg", "export", key, self.wine.path(file), "/y")
            texts[key] = file.read_text("utf-16")
        return texts

    def shortcuts(self) -> list[Path]:
        return [*self.wine.drive_c.glob("users/*/AppData/**/Start Menu/Programs/Modkit.lnk")]

    def own_files(self) -> dict[Path, bytes]:
        """The settings and the backups."""
        (home,) = self.wine.drive_c.glob("users/*/AppData/Local/Modkit")
        files = [home / "settings.json", *filter(Path.is_file, home.glob("backups/**/*"))]
        return {file: file.read_bytes() for file in files}

    def saved_value(self) -> str:
        return str(modkit.open(self.mod, base=self.game).get(*_FIELD)["value"])

    def install(self) -> None:
        # NSIS wants no quotes here. Wine joins the words with spaces again.
        place = f"/D={self.wine.path(self.folder)}".split()
        status, _ = self.run(package.INSTALLER, "/S", "/PATH", *place)
        expect(status == 0, f"it installs silently into {self.wine.path(self.folder)}")
        expect(self.shortcuts(), "it is in the Start menu")
        classes = self.registry()[_CLASSES]
        expect(r".CivBeyondSwordSave\shell\Modkit]" in classes, "saves have Open with Modkit")
        expect('.CivBeyondSwordSave]\n@="TheGame"' in classes, "the game still owns its saves")
        # Read from the registry, because Wine gives programs only the start of so long a PATH.
        path = f"{_LONG_PATH};{self.wine.path(self.folder)}\0".encode("utf-16-le").hex(",")
        environment = self.registry()[_ENVIRONMENT].replace("\\\n  ", "")
        expect(f'"Path"=hex(2):{path}\n' in environment, "it is added to a long PATH, kept whole")
        stand_ins = ("icu*.dll", "mscms.dll", "bcryptprimitives.dll", "uisettings.dll")
        shipped = [file for name in stand_ins for file in self.folder.rglob(name)]
        expect(not shipped, "none of Wine's stand-ins is shipped")

    def use_the_command_line(self) -> None:
        _, said = self.run(self.folder / "modkit.exe", "--version")
        expect(said == f"modkit {modkit.__version__}", f"it calls itself {said}")
        status, said = self.modkit("check", "--json")
        here = modkit.open(self.mod, base=self.game).check()["findings"]
        keys = [finding["key"] for finding in json.loads(said)["findings"]]
        expect(keys == [each["key"] for each in here], f"check has Linux's {len(here)} findings")
        has_errors = any(finding["severity"] == "error" for finding in here)
        expect(status == int(has_errors), f"and its exit status is {status}")
        status, _ = self.modkit("set", *_FIELD, "250")
        expect((status, self.saved_value()) == (0, "250"), "set changes the mod")
        odd = 'a "b"  *  ü\\'
        status, said = self.modkit("get", odd)
        expect(status == 2 and odd in said, "an odd argument arrives whole, and the status is 2")
        words = ("check", *self.on_the_mod(), "--watch", "--json")
        with self.wine.start(self.folder / "modkit.exe", *words, cwd=self.mod) as process:
            assert process.stdout
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            expect(process.wait(60) == 130, "Ctrl+C ends check --watch with the status 130")

    def use_the_window(self) -> None:
        program = self.folder / "modkit-gui.exe"
        with self.wine.start(program, *self.on_the_mod(), cwd=self.mod) as window:
            try:
                self._edit_and_save()
                status, _ = self.run(package.INSTALLER, "/S")
                expect(status == _STILL_RUNNING, "the installer refuses while Modkit runs")
                self.screen.wait_until_still()
                self.screen.save_picture(SCREENSHOT)
                self.screen.press("ctrl+q")
                expect(window.wait(60) == 0, "the window closes")
            except (TimeoutError, subprocess.TimeoutExpired):
                self.screen.save_picture(SCREENSHOT)
                raise
            finally:
                window.kill()

    def _edit_and_save(self) -> None:
        self.screen.focus("My Mod")
        self.screen.press("ctrl+1")  # From the overview to the table.
        self.screen.wait_until_still()
        self.screen.press("3", "0", "0", "Return", "ctrl+s")
        desktop.wait_until("the window has saved", lambda: self.saved_value() == "300")
        print("ok: the window opens the mod, edits and saves")
        _, tasks = self.run("wmic", "process", "get", "Caption")
        tasks = tasks.replace("\0", "")
        expect("pythonw.exe" in tasks, "it checks in a worker process that has no console")

    def upgrade(self) -> None:
        """To a version that is made from the zip, with one module renamed."""
        with zipfile.ZipFile(package.ZIP) as archive:
            archive.extractall(self.scratch / "unzipped ü")
        unzipped = self.scratch / "unzipped ü" / "Modkit"
        _, said = self.run(unzipped / "modkit.exe", "get", *self.on_the_mod(), *_FIELD)
        expect(said.startswith("300"), "the zip runs where it is unpacked")

        newer = unzipped.rename(self.scratch / "newer")
        old, new = (Path(RUNTIME, "Lib", name) for name in ("wsgiref", "renamed"))
        (newer / old).rename(newer / new)
        package.write_file_list(newer)
        icon, installer = self.scratch / "modkit.ico", self.scratch / "upgrade.exe"
        launchers.write_icon(icon)
        package.write_installer(newer, icon, "99.0", installer, is_fast=True)

        before, environment = self.own_files(), self.registry()[_ENVIRONMENT]
        status, _ = self.run(installer, "/S")
        expect(status == 0 and (self.folder / new).exists(), "an upgrade finds the same folder")
        expect(not (self.folder / old).exists(), "it removes what only the old version had")
        expect(self.registry()[_ENVIRONMENT] == environment, "it leaves the PATH as it was")
        expect(self.own_files() == before, "it keeps the settings and the backups")
        status, _ = self.modkit("restore")
        expect((status, self.saved_value()) == (0, "250"), "and restores from one of those")

    def uninstall(self) -> None:
        before = self.own_files()
        self.run(self.folder / "uninstall-modkit.exe", "/S")
        desktop.wait_until("it is gone", lambda: not any(self.folder.glob("uninstall-modkit.exe")))
        left = sorted(self.folder.rglob("*"))
        expect(left == sorted(self.others), "uninstalling removes Modkit's files and no others")
        expect(not self.shortcuts(), "and its entry in the Start menu")
        after = self.registry()
        expect(after[_ENVIRONMENT] == self.registry_before[_ENVIRONMENT], "the PATH is as before")
        expect("modkit" not in "".join(after.values()).lower(), "the registry has forgotten it")
        expect(self.own_files() == before, f"all {len(before)} files of settings and backups stay")
