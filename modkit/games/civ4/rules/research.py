"""What technologies cost, how fast they are researched, and the ways to them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from modkit.base.words import counted, listed
from modkit.games.civ4.rules import paths
from modkit.games.civ4.rules.common import (
    CIVILIZATIONS,
    ERA,
    HANDICAP,
    HANDICAPS,
    SPEED,
    SPEEDS,
    TEAM_SIZE,
    TECHS,
    WORLD,
    WORLDS,
    bars_by,
    define,
    python_has_a_say,
    ticked,
)
from modkit.games.civ4.rules.paths import Path, Tree
from modkit.games.civ4.rules.player import AI, CIVILIZATION, MINOR_ERA, OWN_HANDICAP, Player, paced
from modkit.games.civ4.rules.tech_tree import Tech, note_collisions, read_techs
from modkit.model.address import Address
from modkit.rules.arithmetic import percent_of
from modkit.rules.graph import Graph
from modkit.rules.inputs import Number, OneEntry, SomeEntries, Switch
from modkit.rules.rule import Chart, ChartStyle, Outcome, Part, Series, rule, spread
from modkit.rules.scaling import Scaling
from modkit.rules.work import NoResultError, Work

TOPIC = "Research"
_TECH = OneEntry("tech", "Technology", TECHS, "TECH_CODE_OF_LAWS")
_KNOWN = SomeEntries("known", "Known", TECHS)
_FREE = Switch("free_techs", "Free technologies", default=True, is_minor=True)
_CONDITIONS = (SPEED, WORLD, HANDICAP, ERA, TEAM_SIZE, AI, OWN_HANDICAP)
_OF_A_PATH = (_TECH, _KNOWN, *_CONDITIONS, CIVILIZATION, _FREE)
_COST = Part("cost")
_STEPS_OF_A_PATH = 8


def _price(
    work: Work, tech: str, player: Player, speed: str, world: str, team_size: int
) -> Scaling:
    beakers = Scaling(work, work.integer(TECHS, tech, "iCost"), work.name(TECHS, tech))
    beakers.by_field(HANDICAPS, player.level(work), "iResearchPercent")
    beakers.by_field(WORLDS, world, "iResearchPercent", "a {} map")
    paced(beakers, speed, player.era, "iResearchPercent")
    each = define(work, "TECH_COST_EXTRA_TEAM_MEMBER_MODIFIER")
    return beakers.by(max(0, 100 + each * (team_size - 1)), f"a team of {team_size:,}")


def _all_known(work: Work, player: Player, known: Sequence[str], free_techs: bool) -> set[str]:
    free = player.free_techs(work) if free_techs else set()
    if free:
        names = [work.name(TECHS, tech) for tech in work.ids(TECHS) if tech in free]
        work.step(f"Known from the first turn: {listed(names)}", len(free))
    return {*known, *free}


@rule(TOPIC, "A technology's cost", _TECH, *_CONDITIONS)
def research_cost(
    work: Work, tech: str, speed: str, world: str, team_size: int, **who: Any
) -> Outcome:
    def cost(work: Work, speed: str) -> int:
        return _price(work, tech, Player(**who), speed, world, team_size).at_least(1)

    beakers = cost(work, speed)
    return Outcome(beakers, counted(beakers, "beaker"), *bars_by(work, SPEEDS, "Beakers", cost))


@rule(TOPIC, "The tree: cheapest path", *_OF_A_PATH, is_checked=False, main=_COST)
def cheapest_research(work: Work, **conditions: Any) -> Outcome:
    def result(path: Path) -> dict[str, Any]:
        return {"techs": sorted(path.techs), "unique": path.is_unique}

    python_has_a_say(work, "USE_CAN_RESEARCH_CALLBACK", "canResearch may waive prerequisites")
    return _path_outcome(work, paths.cheapest, result, **conditions)


@rule(TOPIC, "The tree: the game's queue", *_OF_A_PATH, is_checked=False, main=_COST)
def research_queue(work: Work, **conditions: Any) -> Outcome:
    return _path_outcome(work, paths.game_queue, lambda path: {"techs": path.techs}, **conditions)


def _path_outcome(
    work: Work,
    find: Callable[[str, Tree, Mapping[str, int]], Path | None],
    result: Callable[[Path], dict[str, Any]],
    *,
    tech: str,
    known: Sequence[str],
    free_techs: bool,
    speed: str,
    world: str,
    team_size: int,
    **who: Any,
) -> Outcome:
    player, techs = Player(**who), read_techs(work, tech)
    for field in ("Era", "bDisable", "iGridX", "iGridY"):
        work.text(TECHS, tech, field)
    work.step("Its place in the tree")
    python_has_a_say(work, "USE_CANNOT_RESEARCH_CALLBACK", "cannotResearch may bar a technology")
    all_known = _all_known(work, player, known, free_techs)
    needs = {name: each.needs for name, each in techs.items()}
    needs |= {name: needs[name]._replace(is_barred=True) for name in _barred(work, player, needs)}
    price = _price(work, tech, player, speed, world, team_size)
    tree = paths.leading_to(tech, needs, all_known)
    for name in tree.needs:
        if techs[name].cost is None:
            work.integer(TECHS, name, "iCost")  # Says where the bad number is.
    dearest = max((techs[name].cost or 0 for name in tree.needs), key=abs, default=0)
    work.rests_on_overflow = price.overflows(dearest)
    costs = _costs(techs, price)
    path = find(tech, tree, costs)
    chart = _chart(work, techs, costs, path.techs if path else [], tech)
    if path is None:
        work.step("A disabled technology is in the way")
        return Outcome(None, "Out of reach", chart)
    if not path.is_proven:
        work.caveat("The tree has too many choices to try them all, so a cheaper path may exist.")
    beakers = _add_up(work, path.techs, techs, costs)
    details = {"Technologies": f"{len(path.techs):,}", "Its own cost": f"{costs[tech]:,}"}
    return Outcome({"cost": beakers, **result(path)}, counted(beakers, "beaker"), chart, details)


def _barred(work: Work, player: Player, techs: Collection[str]) -> list[str]:
    if not player.civilization:
        return []
    barred = [
        t for t in ticked(work, CIVILIZATIONS, player.civilization, "DisableTechs") if t in techs
    ]
    if barred:
        work.step(
            f"Its civilization never researches {listed(work.name(TECHS, t) for t in barred)}"
        )
    return barred


def _costs(techs: Mapping[str, Tech], price: Scaling) -> dict[str, int]:
    """Many have the same listed cost, which is scaled once."""
    listed = {tech.cost for tech in techs.values()}
    scaled = {cost: max(1, price.of(cost or 0)) for cost in listed}
    return {name: scaled[tech.cost] for name, tech in techs.items()}


def _add_up(
    work: Work, path: Sequence[str], techs: Mapping[str, Tech], costs: Mapping[str, int]
) -> int:
    """The last few have a step each, so that a path of hundreds stays readable."""
    earlier, last = path[:-_STEPS_OF_A_PATH], path[-_STEPS_OF_A_PATH:]
    groups = [(counted(len(earlier), "earlier technology", "earlier technologies"), earlier)]
    groups += [(work.name(TECHS, tech), [tech]) for tech in last]
    beakers = 0
    for text, group in groups if earlier else groups[1:]:
        for tech in group:
            work.credit(Address(TECHS, tech, "iCost"), str(techs[tech].cost))
        cost = sum(costs[tech] for tech in group)
        lead = "+" if beakers else "The path, each cost scaled and rounded like that, starts with"
        work.step(f"{lead} {cost:,} for {text}", beakers + cost)
        beakers += cost
    return beakers


def _chart(
    work: Work, techs: Mapping[str, Tech], costs: Mapping[str, int], lit: list[str], goal: str
) -> Chart:
    boxes = {name: tech.box for name, tech in work.charted(techs.items())}
    note_collisions(work, boxes)
    labels = {name: work.name(TECHS, name) for name in boxes}
    bars = Series([(labels[tech], costs[tech]) for tech in work.charted(lit)])
    graph = Graph(TECHS, "iCost", boxes, labels, costs, lit, goal)
    return Chart(ChartStyle.BARS, "", "Beakers", [bars], graph=graph)


@rule(
    TOPIC,
    "Beakers a turn",
    _TECH,
    _KNOWN,
    Number("teams_knowing", "Met teams with it", maximum=1000),
    Number("teams_alive", "Teams alive", maximum=1000),
    Number("beakers", "Research", 20, maximum=1_000_000),
    replace(HANDICAP, is_minor=True),
    MINOR_ERA,
    AI,
    CIVILIZATION,
    _FREE,
    is_checked=False,
    main=Part("rate"),
)
def research_rate(
    work: Work,
    *,
    tech: str,
    known: Sequence[str],
    teams_knowing: int,
    teams_alive: int,
    beakers: int,
    free_techs: bool,
    **who: Any,
) -> Outcome:
    if teams_knowing >= max(1, teams_alive):
        raise NoResultError(
            "The teams alive must be more than those with it, since they include your own."
        )
    all_known = _all_known(work, Player(**who), known, free_techs)
    if tech in all_known and work.peek(TECHS, tech).text_of("bRepeat") != "1":
        work.note(f"{work.name(TECHS, tech)} is known already, so it is not researched again.")
    most = define(work, "TECH_COST_TOTAL_KNOWN_TEAM_MODIFIER")
    for_teams = work.divide(most * teams_knowing, teams_alive) if teams_alive else 0
    work.step(
        f"{most:,}% × {teams_knowing:,} of {counted(teams_alive, 'team')}", f"{for_teams:+,}%"
    )
    each = define(work, "TECH_COST_KNOWN_PREREQ_MODIFIER")
    count = sum(option in all_known for option in read_techs(work, tech)[tech].needs.one_of)
    work.step(f"{each:,}% × {counted(count, 'known Or prerequisite')}", f"{each * count:+,}%")
    modifier = work.wrapped(100 + for_teams + each * count, "the modifier")
    base = define(work, "BASE_RESEARCH_RATE")
    rate = (
        Scaling(work, base + beakers, f"Base {base:,} + {beakers:,}").by(modifier, "bonuses").value
    )
    xs = work.charted(spread(0, max(50, 2 * beakers), 50))
    line = Series([(x, percent_of(base + x, modifier)) for x in xs])
    chart = Chart(ChartStyle.LINE, "Research", "Beakers a turn", [line], beakers)
    return Outcome({"modifier": modifier, "rate": rate}, f"{counted(rate, 'beaker')} a turn", chart)


RULES = (research_cost, cheapest_research, research_queue, research_rate)
