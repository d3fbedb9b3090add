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
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.graph import Graph
from modkit.rules.inputs import Number, OneEntry, SomeEntries, Switch
from modkit.rules.rule import Chart, ChartStyle, Outcome, ResultPart, Series, rule, spread
from modkit.rules.scaling import Scaling

TOPIC = "Research"
_TECH = OneEntry("tech", "Technology", TECHS, "TECH_CODE_OF_LAWS")
_KNOWN = SomeEntries("known", "Known", TECHS)
_FREE = Switch("free_techs", "Free technologies", default=True, is_minor=True)
_CONDITIONS = (SPEED, WORLD, HANDICAP, ERA, TEAM_SIZE, AI, OWN_HANDICAP)
_OF_A_PATH = (_TECH, _KNOWN, *_CONDITIONS, CIVILIZATION, _FREE)
_COST = ResultPart("cost")
_STEPS_OF_A_PATH = 8


def _price(
    context: RuleContext, tech: str, player: Player, speed: str, world: str, team_size: int
) -> Scaling:
    beakers = Scaling(context, context.integer(TECHS, tech, "iCost"), context.name(TECHS, tech))
    beakers.by_field(HANDICAPS, player.level(context), "iResearchPercent")
    beakers.by_field(WORLDS, world, "iResearchPercent", "a {} map")
    paced(beakers, speed, player.era, "iResearchPercent")
    each = define(context, "TECH_COST_EXTRA_TEAM_MEMBER_MODIFIER")
    return beakers.by(max(0, 100 + each * (team_size - 1)), f"a team of {team_size:,}")


def _all_known(
    context: RuleContext, player: Player, known: Sequence[str], free_techs: bool
) -> set[str]:
    free = player.free_techs(context) if free_techs else set()
    if free:
        names = [context.name(TECHS, tech) for tech in context.ids(TECHS) if tech in free]
        context.step(f"Known from the first turn: {listed(names)}", len(free))
    return {*known, *free}


@rule(TOPIC, "A technology's cost", _TECH, *_CONDITIONS)
def research_cost(
    context: RuleContext, tech: str, speed: str, world: str, team_size: int, **who: Any
) -> Outcome:
    def cost(context: RuleContext, speed: str) -> int:
        return _price(context, tech, Player(**who), speed, world, team_size).at_least(1)

    beakers = cost(context, speed)
    return Outcome(beakers, counted(beakers, "beaker"), *bars_by(context, SPEEDS, "Beakers", cost))


@rule(TOPIC, "The tree: cheapest path", *_OF_A_PATH, is_checked=False, main=_COST)
def cheapest_research(context: RuleContext, **conditions: Any) -> Outcome:
    def result(path: Path) -> dict[str, Any]:
        return {"techs": sorted(path.techs), "unique": path.is_unique}

    python_has_a_say(context, "USE_CAN_RESEARCH_CALLBACK", "canResearch may waive prerequisites")
    return _path_outcome(context, paths.cheapest, result, **conditions)


@rule(TOPIC, "The tree: the game's queue", *_OF_A_PATH, is_checked=False, main=_COST)
def research_queue(context: RuleContext, **conditions: Any) -> Outcome:
    return _path_outcome(
        context, paths.game_queue, lambda path: {"techs": path.techs}, **conditions
    )


def _path_outcome(
    context: RuleContext,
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
    player, techs = Player(**who), read_techs(context, tech)
    for field in ("Era", "bDisable", "iGridX", "iGridY"):
        context.text(TECHS, tech, field)
    context.step("Its place in the tree")
    python_has_a_say(context, "USE_CANNOT_RESEARCH_CALLBACK", "cannotResearch may bar a technology")
    all_known = _all_known(context, player, known, free_techs)
    needs = {name: each.needs for name, each in techs.items()}
    needs |= {
        name: needs[name]._replace(is_barred=True) for name in _barred(context, player, needs)
    }
    price = _price(context, tech, player, speed, world, team_size)
    tree = paths.leading_to(tech, needs, all_known)
    for name in tree.needs:
        if techs[name].cost is None:
            context.integer(TECHS, name, "iCost")  # Says where the bad number is.
    dearest = max((techs[name].cost or 0 for name in tree.needs), key=abs, default=0)
    context.rests_on_overflow = price.overflows(dearest)
    costs = _costs(techs, price)
    path = find(tech, tree, costs)
    chart = _chart(context, techs, costs, path.techs if path else [], tech)
    if path is None:
        context.step("A disabled technology is in the way")
        return Outcome(None, "Out of reach", chart)
    if not path.is_proven:
        context.caveat(
            "The tree has too many choices to try them all, so a cheaper path may exist."
        )
    beakers = _add_up(context, path.techs, techs, costs)
    details = {"Technologies": f"{len(path.techs):,}", "Its own cost": f"{costs[tech]:,}"}
    return Outcome({"cost": beakers, **result(path)}, counted(beakers, "beaker"), chart, details)


def _barred(context: RuleContext, player: Player, techs: Collection[str]) -> list[str]:
    if not player.civilization:
        return []
    barred = [
        t for t in ticked(context, CIVILIZATIONS, player.civilization, "DisableTechs") if t in techs
    ]
    if barred:
        context.step(
            f"Its civilization never researches {listed(context.name(TECHS, t) for t in barred)}"
        )
    return barred


def _costs(techs: Mapping[str, Tech], price: Scaling) -> dict[str, int]:
    """Many have the same listed cost, which is scaled once."""
    listed = {tech.cost for tech in techs.values()}
    scaled = {cost: max(1, price.of(cost or 0)) for cost in listed}
    return {name: scaled[tech.cost] for name, tech in techs.items()}


def _add_up(
    context: RuleContext, path: Sequence[str], techs: Mapping[str, Tech], costs: Mapping[str, int]
) -> int:
    """The last few have a step each, so that a path of hundreds stays readable."""
    earlier, last = path[:-_STEPS_OF_A_PATH], path[-_STEPS_OF_A_PATH:]
    groups = [(counted(len(earlier), "earlier technology", "earlier technologies"), earlier)]
    groups += [(context.name(TECHS, tech), [tech]) for tech in last]
    beakers = 0
    for text, group in groups if earlier else groups[1:]:
        for tech in group:
            context.record_read(Address(TECHS, tech, "iCost"), str(techs[tech].cost))
        cost = sum(costs[tech] for tech in group)
        lead = "+" if beakers else "The path, each cost scaled and rounded like that, starts with"
        context.step(f"{lead} {cost:,} for {text}", beakers + cost)
        beakers += cost
    return beakers


def _chart(
    context: RuleContext,
    techs: Mapping[str, Tech],
    costs: Mapping[str, int],
    lit: list[str],
    goal: str,
) -> Chart:
    boxes = {name: tech.box for name, tech in context.charted(techs.items())}
    note_collisions(context, boxes)
    labels = {name: context.name(TECHS, name) for name in boxes}
    bars = Series([(labels[tech], costs[tech]) for tech in context.charted(lit)])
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
    main=ResultPart("rate"),
)
def research_rate(
    context: RuleContext,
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
    all_known = _all_known(context, Player(**who), known, free_techs)
    if tech in all_known and context.peek(TECHS, tech).text_of("bRepeat") != "1":
        context.note(
            f"{context.name(TECHS, tech)} is known already, so it is not researched again."
        )
    most = define(context, "TECH_COST_TOTAL_KNOWN_TEAM_MODIFIER")
    for_teams = context.divide(most * teams_knowing, teams_alive) if teams_alive else 0
    context.step(
        f"{most:,}% × {teams_knowing:,} of {counted(teams_alive, 'team')}", f"{for_teams:+,}%"
    )
    each = define(context, "TECH_COST_KNOWN_PREREQ_MODIFIER")
    count = sum(option in all_known for option in read_techs(context, tech)[tech].needs.one_of)
    context.step(f"{each:,}% × {counted(count, 'known Or prerequisite')}", f"{each * count:+,}%")
    modifier = context.wrapped(100 + for_teams + each * count, "the modifier")
    base = define(context, "BASE_RESEARCH_RATE")
    rate = (
        Scaling(context, base + beakers, f"Base {base:,} + {beakers:,}")
        .by(modifier, "bonuses")
        .value
    )
    xs = context.charted(spread(0, max(50, 2 * beakers), 50))
    line = Series([(x, percent_of(base + x, modifier)) for x in xs])
    chart = Chart(ChartStyle.LINE, "Research", "Beakers a turn", [line], beakers)
    return Outcome({"modifier": modifier, "rate": rate}, f"{counted(rate, 'beaker')} a turn", chart)


RULES = (research_cost, cheapest_research, research_queue, research_rate)
