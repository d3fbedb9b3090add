"""A mod's `<Name>.ini`."""

from parsers.text import decode


def read_switches(data: bytes) -> set[str]:
    """The lower-case names of the `[CONFIG]` keys that are switched on.

    Not configparser: it stops at the stray lines that real files have.
    """
    switches, section = set(), ""
    for line in decode(data)[0].lower().splitlines():
        content = line.partition(";")[0].strip()
        key, _, value = (part.strip() for part in content.partition("="))
        if content.startswith("["):
            section = content.strip("[] ")
        elif section == "config" and value.isdecimal() and value.strip("0"):
            switches.add(key)
    return switches
