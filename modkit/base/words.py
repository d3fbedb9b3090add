"""Numbers and lists as they stand in a sentence."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun_for(number, noun, plural)}"


def noun_for(number: int, noun: str, plural: str = "") -> str:
    return noun if number == 1 else plural or f"{noun}s"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in it alone."""
    return text[:1].upper() + text[1:]


def identifier_in_words(identifier: str) -> str:
    """`UNITAI_CITY_DEFENSE` as `City defense`, for an entry that has no name."""
    return (identifier.partition("_")[2] or identifier).replace("_", " ").capitalize()


def listed(things: Iterable[object], most: int = 3) -> str:
    names = [str(thing) for thing in things]
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
