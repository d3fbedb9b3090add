from importlib.metadata import Distribution

import pytest
from PIL import Image

from devtools.windows import launchers, notices, package, trimming
from tests.helpers import write


@pytest.mark.parametrize(
    ("version", "numbers"),
    [("0.2.0", "0.2.0.0"), ("1.12rc3", "1.12.0.0"), ("2.0.1.dev4", "2.0.1.0")],
)
def test_windows_gets_four_numbers_of_a_version(version, numbers):
    assert ".".join(launchers.version_numbers(version)) == numbers


def test_the_icon_is_drawn_at_each_size(tmp_path):
    launchers.write_icon(tmp_path / "modkit.ico")
    with Image.open(tmp_path / "modkit.ico") as icon:
        assert {(16, 16), (32, 32), (48, 48), (256, 256)} <= icon.info["sizes"]
        assert (icon.getpixel((0, 0))[3], icon.getpixel((128, 40))) == (0, (0x1A, 0x62, 0xC6, 255))


def test_the_file_list_has_each_folder_after_its_contents(tmp_path):
    for name in ("modkit.exe", "modkit-runtime/Lib/ü.py", package.FILE_LIST):
        write(tmp_path / name, "")
    package.write_file_list(tmp_path)
    assert (tmp_path / package.FILE_LIST).read_bytes().decode("utf-16-le").split("\r\n") == [
        "modkit.exe",
        "modkit-runtime\\Lib\\ü.py",
        "modkit-runtime\\Lib\\",
        "modkit-runtime\\",
        "",
    ]


class TestUnusedLibraries:
    @pytest.fixture
    def unused(self, tmp_path):
        """Each made-up binary holds the names of those that it imports."""

        def find(binaries):
            for name, imports in ({"python3.dll": "", "ucrtbase.dll": ""} | binaries).items():
                write(tmp_path / name, imports)
            found = trimming.unused_libraries(tmp_path, lambda file: {*file.read_text().split()})
            return {file.relative_to(tmp_path).as_posix() for file in found}

        return find

    def test_only_what_something_leads_to_is_kept(self, unused):
        binaries = {
            "qt/QtGui.pyd": "qt6gui.dll kernel32.dll",
            "qt/Qt6Gui.dll": "msvcp140.dll",
            "qt/Qt6Quick.dll": "qt6gui.dll",
            "qt/Qt6Svg.dll": "",
            "qt/plugins/iconengines/qsvgicon.dll": "qt6svg.dll",
            "qt/msvcp140.dll": "",
            "msvcp140.dll": "",
        }
        assert unused(binaries) == {"qt/Qt6Quick.dll", "qt/msvcp140.dll"}

    def test_a_library_that_windows_lacks_must_be_there(self, unused):
        with pytest.raises(FileNotFoundError, match=r"a\.pyd needs msvcp140\.dll"):
            unused({"a.pyd": "user32.dll msvcp140.dll"})


def library_with(folder, *files):
    write(folder / "some-1.0.dist-info/METADATA", "Name: some\nVersion: 1.0\n")
    write(folder / "some-1.0.dist-info/RECORD", "".join(f"{name},,\n" for name in files))
    for name in files:
        write(folder / name, "")
    return Distribution.at(folder / "some-1.0.dist-info")


def test_a_librarys_licences_are_found(tmp_path):
    names = ("some-1.0.dist-info/COPYING", "some-1.0.dist-info/licenses/zlib.txt")
    library = library_with(tmp_path, "some/license.py", "some-1.0.dist-info/WHEEL", *names)
    assert notices.of_library(library) == ("some 1.0", [tmp_path / name for name in names])


def test_a_library_without_a_licence_stops_the_build(tmp_path):
    with pytest.raises(FileNotFoundError, match="some comes without its licence"):
        notices.of_library(library_with(tmp_path, "some/__init__.py"))
