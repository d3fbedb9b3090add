"""`python path_entry.py add|remove FOLDER`: change the user's PATH. The installer runs this.

NSIS could not do it safely, since it cuts any text off at 1,024 letters.
"""

import sys

LONGEST = 32_766
"""Windows' limit for a variable."""
CHANGED, UNCHANGED = 0, 10


def _is_folder(entry: str, folder: str) -> bool:
    return entry.strip('" ').rstrip("\\").lower() == folder.rstrip("\\").lower()


def with_folder(path: str, folder: str) -> str:
    if any(_is_folder(entry, folder) for entry in path.split(";")):
        return path
    if ";" in folder or len(path) + 1 + len(folder) > LONGEST:
        raise ValueError(f"{folder} does not fit in the PATH")
    # A last semicolon stays last, so that removing the folder gives back the very same text.
    return f"{path}{folder};" if path.endswith(";") else f"{path};{folder}" if path else folder


def without_folder(path: str, folder: str) -> str:
    return ";".join(entry for entry in path.split(";") if not _is_folder(entry, folder))


def main(action: str, folder: str) -> int:
    if sys.platform != "win32":
        raise OSError("only Windows keeps the PATH in a registry")
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            old, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            old, kind = "", winreg.REG_EXPAND_SZ
        new = {"add": with_folder, "remove": without_folder}[action](old, folder)
        if new == old:
            return UNCHANGED
        if new:
            winreg.SetValueEx(key, "Path", 0, kind, new)
        else:
            winreg.DeleteValue(key, "Path")
    return CHANGED


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
