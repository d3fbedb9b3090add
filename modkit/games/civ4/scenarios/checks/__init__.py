"""What the game will make of a scenario's mistakes."""

from collections.abc import Iterator

from modkit.games.civ4.scenarios.checks.calendar import calendar_findings, why_no_dates
from modkit.games.civ4.scenarios.checks.keys import key_findings
from modkit.games.civ4.scenarios.checks.placement import placement_findings
from modkit.games.civ4.scenarios.checks.ranges import range_findings
from modkit.games.civ4.scenarios.checks.setup import setup_findings
from modkit.games.civ4.scenarios.checks.structure import layout_findings
from modkit.games.civ4.scenarios.checks.values import value_findings
from modkit.games.civ4.scenarios.data import ScenarioData
from modkit.games.civ4.scenarios.schedule import Schedule
from modkit.model.findings import Finding
from modkit.rules.context import NoResultError, RuleContext


def findings(data: ScenarioData) -> Iterator[Finding]:
    yield from setup_findings(data)
    yield from layout_findings(data)
    yield from value_findings(data)
    yield from range_findings(data.scenario)
    yield from placement_findings(data)
    yield from key_findings(data.scenario)
    context = RuleContext(data)
    try:
        schedule = Schedule(context)
    except NoResultError as error:
        yield from why_no_dates(context, error)
    else:
        yield from calendar_findings(context, schedule)
