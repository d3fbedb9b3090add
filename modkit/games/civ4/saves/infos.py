"""What turns a save's numbers into meaning: the XML that it was played with."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count
from pathlib import Path, PureWindowsPath

from modkit.base.memo import memoized
from modkit.games.civ4.data import folders, locating
from modkit.games.civ4.data.plain_names import spelt_out
from modkit.games.civ4.data.tables import Civ4Data
from modkit.games.civ4.rules.calendar import read_dates
from modkit.games.civ4.rules.dates import CalendarType, Dates, Increment
from modkit.games.civ4.rules.reading import define
from modkit.model.tables import Entry
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.months import SHORT_MONTHS
from modkit.storage.working_copy import WorkingCopy
from modkit.workspace.game import Request
from modkit.xml.entries import XmlEntry
from parsers.xml.document import child_named, children_of, text_of
from schemas.civ4 import stock_saves
from schemas.civ4.saves import COUNTED, SIZING_DEFINES, TABLE_OF
from schemas.civ4.tables import TEXT

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_TAG_PREFIX = re.compile(r"TXT_KEY_(CITY_NAME_|LEADER_|CIV_)?")


class Infos:
    """The names, dates and table lengths of the stock game, from Modkit's own list."""

    title = "Modkit's own list of the stock game"
    is_stock = True
    xml: Civ4Data | None = None

    def counts(self) -> Iterator[Mapping[str, int]]:
        """The lengths of the tables, to try in turn. A body that they fill exactly proves them."""
        yield stock_saves.COUNTS

    def identifiers(self, kind: str) -> Sequence[str]:
        return stock_saves.IDENTIFIERS.get(kind, ())

    def named(self, field: str, position: int) -> str | None:
        """The identifier that a field's number stands for. An unknown one is `Kind:n`, from 1."""
        if position < 0:
            return None
        known = self.identifiers(kind := TABLE_OF[field])
        return known[position] if position < len(known) else f"{kind}:{position + 1}"

    def switched_on(self, field: str, switches: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.named(field, n) or "" for n in compress(count(), switches))

    def label(self, kind: str, identifier: str) -> str:
        return spelt_out(identifier.partition("_")[2]) or identifier

    def translated(self, text: str) -> str:
        prefix = _TAG_PREFIX.match(text)
        return spelt_out(text[prefix.end() :]) if prefix else text

    def traits(self, leader: str) -> tuple[str, ...] | None:
        return None

    def dates(self, speed: str, calendar: str, start_year: int) -> Dates:
        """Raises NoResultError, with the reason, if there are none."""
        calendars = self.identifiers("CalendarInfo")
        if speed not in stock_saves.STEPS or calendar not in calendars:
            raise NoResultError(f"The stock game has no dates for {speed} and {calendar}.")
        return Dates(
            CalendarType(calendars.index(calendar)),
            start_year,
            list(map(Increment, *stock_saves.STEPS[speed])),
            SHORT_MONTHS,
            stock_saves.SEASONS,
            stock_saves.WEEKS_PER_MONTH,
        )

    def date_label(self, turn: int, speed: str, calendar: str, start_year: int) -> str:
        return self.dates(speed, calendar, start_year).label(turn)


class XmlInfos(Infos):
    """The same from the XML of the game or of a mod."""

    xml: Civ4Data

    def __init__(self, xml: Civ4Data, mod: str = "") -> None:
        self.xml = xml
        self.title, self.is_stock = f"the XML of {mod}" if mod else "the stock XML", not mod

    def counts(self) -> Iterator[Mapping[str, int]]:
        """Counting tags is much faster than parsing, and right for nearly all files."""
        defines = {name: max(0, define(RuleContext(self.xml), name)) for name in SIZING_DEFINES}
        tags = {kind: self._count_tags(kind) for kind in COUNTED}
        yield tags | defines
        entries = {kind: len(self.identifiers(kind)) for kind in COUNTED}
        if entries != tags:
            yield entries | defines

    @memoized
    def identifiers(self, kind: str) -> Sequence[str]:
        return list(self.xml.table(kind).positions)

    def label(self, kind: str, identifier: str) -> str:
        return self.xml.name_of(kind, identifier) or super().label(kind, identifier)

    def translated(self, text: str) -> str:
        return self.xml.name_of(TEXT, text) or super().translated(text)

    def traits(self, leader: str) -> tuple[str, ...] | None:
        entry = self.xml.table("LeaderHeadInfo").get(leader)
        return _traits(entry) if entry else None

    def dates(self, speed: str, calendar: str, start_year: int) -> Dates:
        return read_dates(RuleContext(self.xml), speed, calendar, start_year)

    def date_label(self, turn: int, speed: str, calendar: str, start_year: int) -> str:
        """Most dates are a bare year, and need not wait for all the game's text to be read."""
        dates = read_dates(_ContextWithoutText(self.xml, {}, self.xml), speed, calendar, start_year)
        label = dates.label(turn)
        if any(name in label for name in (*dates.month_names, *dates.season_names)):
            return super().date_label(turn, speed, calendar, start_year)
        return label

    def _count_tags(self, kind: str) -> int:
        files = (self.xml.files.read(source.path) or b"" for source in self.xml.sources(kind))
        return sum(_COMMENT.sub(b"", file).count(f"</{kind}>".encode()) for file in files)


def infos_to_try(
    request: Request, root: Path | None, required_mod: str, files: WorkingCopy
) -> Iterator[Infos]:
    """Those to try for a save, the likeliest first."""
    if root is None:
        yield Infos()
        return
    locating.require_mods(request)
    if mods := locating.mods_for(request, PureWindowsPath(required_mod).name, root):
        yield XmlInfos(locating.load_mods(files, root, mods, request), mods[-1].name)
    yield XmlInfos(Civ4Data(files, folders.game_layers(root), modules=False))


class _ContextWithoutText(RuleContext):
    """A context that names entries by their identifiers, and so reads no text file."""

    def name(self, kind: str, entry_id: str) -> str:
        return entry_id


def _traits(leader: Entry) -> tuple[str, ...]:
    """Read from the element, since a leader's whole tree has some 500 nodes."""
    assert isinstance(leader, XmlEntry)
    listing = child_named(leader.definitions[-1].element, "Traits")
    rows = (
        [*map(text_of, children_of(row))]
        for row in (() if listing is None else children_of(listing))
    )
    return tuple(row[0] for row in rows if row[1:] == ["1"])
