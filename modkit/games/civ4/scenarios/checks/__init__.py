"""What the game will make of a scenario's mistakes."""

from collections.abc import Iterator

from modkit.games.civ4.scenarios.checks.calendar import calendar_findings, why_no_dates
from modkit.games.civ4.scenarios.checks.keys import key_findings
from modkit.games.civ4.scenarios.checks.ranges import range_findings
from modkit.games.civ4.scenarios.checks.structure import layout_findings
from modkit.games.civ4.scenarios.checks.surroundings import setup_findings
from modkit.games.civ4.scenarios.checks.values import value_findings
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.schedule import Schedule
from modkit.model.findings import Finding
from modkit.rules.work import NoResultError, Work


def findings(data: ScenarioData) -> Iterator[Finding]:
    yield from setup_findings(data)
    yield from layout_findings(data)
    yield from value_findings(data)
    yield from range_findings(data.contents)
    yield from key_findings(data.contents)
    work = Work(data)
    try:
        schedule = Schedule(work)
    except NoResultError as error:
        yield from why_no_dates(work, error)
    else:
        yield from calendar_findings(work, schedule)
