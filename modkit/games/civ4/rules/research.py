"""What technologies cost, how fast they are researched, and the ways to them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from modkit.base.words import counted
from modkit.games.civ4.rules import paths
from modkit.games.civ4.rules.following import own_formula
from modkit.games.civ4.rules.inputs import (
    AI,
    CIVILIZATION,
    ERA,
    HANDICAP,
    MINOR_ERA,
    OWN_HANDICAP,
    SPEED,
    TEAM_SIZE,
    WORLD,
)
from modkit.games.civ4.rules.kinds import CIVILIZATIONS, HANDICAPS, SPEEDS, TECHS, WORLDS
from modkit.games.civ4.rules.own import research as by_dll
from modkit.games.civ4.rules.player import Player
from modkit.games.civ4.rules.reading import (
    bars_by,
    by_speed_and_era,
    define,
    is_callback_on,
    switched_on,
)
from modkit.games.civ4.rules.tech_tree import Tech, note_collisions, read_techs
from modkit.model.address import Address
from modkit.rules.arithmetic import percent_of
from modkit.rules.context import NoResultError, RuleContext
from modkit.rules.graph import Graph
from modkit.rules.inputs import Number, OneEntry, SomeEntries, Switch
from modkit.rules.rule import Chart, Outcome, ResultPart, rule, spread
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
    by_speed_and_era(beakers, speed, player.era, "iResearchPercent")
    each = define(context, "TECH_COST_EXTRA_TEAM_MEMBER_MODIFIER")
    return beakers.by(max(0, 100 + each * (team_size - 1)), f"a team of {team_size:,}")


def _all_known(
    context: RuleContext, player: Player, known: Sequence[str], free_techs: bool
) -> set[str]:
    free = player.free_techs(context) if free_techs else set()
    if free:
        names = context.names(TECHS, (tech for tech in context.ids(TECHS) if tech in free))
        context.step(f"Known from the first turn: {names}", len(free))
    return {*known, *free}


@rule(TOPIC, "A technology's cost", _TECH, *_CONDITIONS)
def research_cost(
    context: RuleContext, tech: str, speed: str, world: str, team_size: int, **who: Any
) -> Outcome:
    """`iCost`, by the `iResearchPercent` of difficulty, map, speed and era, and by team size."""
    own = own_formula(context, "research_cost")

    def cost(context: RuleContext, speed: str) -> int:
        if own:
            return by_dll.cost(
                own.using(context), tech, speed=speed, world=world, team_size=team_size, **who
            )
        return _price(context, tech, Player(**who), speed, world, team_size).at_least(1)

    beakers = cost(context, speed)
    return Outcome(beakers, counted(beakers, "beaker"), *bars_by(context, SPEEDS, "Beakers", cost))


@rule(TOPIC, "The tree: cheapest path", *_OF_A_PATH, is_checked=False, main=_COST)
def cheapest_research(context: RuleContext, **conditions: Any) -> Outcome:
    """The cheapest set of technologies that leads to one. Null if a disabled one is in the way.

    Each needs all its `AndPreReqs` and one of its `OrPreReqs`. `unique` is false if another set is
    as cheap.
    """
    is_callback_on(context, "USE_CAN_RESEARCH_CALLBACK", "canResearch may waive prerequisites")
    return _path_outcome(context, is_cheapest=True, **conditions)


@rule(TOPIC, "The tree: the game's queue", *_OF_A_PATH, is_checked=False, main=_COST)
def research_queue(context: RuleContext, **conditions: Any) -> Outcome:
    """What a click on a technology queues. Null if a disabled one is in the way.

    The game takes the Or prerequisite that looks cheapest alone, and misses one that serves twice.
    """
    return _path_outcome(context, is_cheapest=False, **conditions)


def _path_outcome(
    context: RuleContext,
    *,
    is_cheapest: bool,
    tech: str,
    known: Sequence[str],
    free_techs: bool,
    speed: str,
    world: str,
    team_size: int,
    **who: Any,
) -> Outcome:
    own_cost = own_formula(context, "research_cost")
    own_queue = None if is_cheapest else own_formula(context, "research_queue")
    player, techs = Player(**who), read_techs(context, tech)
    for field in ("Era", "bDisable", "iGridX", "iGridY"):
        context.text(TECHS, tech, field)
    context.step("Its place in the tree")
    is_callback_on(context, "USE_CANNOT_RESEARCH_CALLBACK", "cannotResearch may bar a technology")
    all_known = _all_known(context, player, known, free_techs)
    needs = {name: each.needs for name, each in techs.items()}
    for name in _barred(context, player, needs):
        needs[name] = needs[name]._replace(is_barred=True)
    inputs = who | {
        "speed": speed,
        "world": world,
        "team_size": team_size,
        "known": frozenset(all_known),
    }
    price = None if own_cost else _price(context, tech, player, speed, world, team_size)
    tree = paths.leading_to(tech, needs, all_known)
    for name in tree.needs:
        if techs[name].cost is None:
            context.integer(TECHS, name, "iCost")  # Says where the bad number is.
    if own_cost:
        by_dll.cost(own_cost, tech, **inputs)
        costs = by_dll.costs(own_cost, [tech, *tree.needs, *context.charted(techs)], **inputs)
    elif price:
        dearest = max((techs[name].cost or 0 for name in tree.needs), key=abs, default=0)
        context.rests_on_overflow = price.overflows(dearest)
        costs = {name: max(1, price.of(each.cost or 0)) for name, each in techs.items()}
    if own_queue:
        path = by_dll.queue(own_queue, tech, **inputs)
    else:
        path = (paths.cheapest if is_cheapest else paths.game_queue)(tech, tree, costs)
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
    result = {"cost": beakers, "techs": path.techs}
    if is_cheapest:
        result |= {"techs": sorted(path.techs), "unique": path.is_unique}
    return Outcome(result, counted(beakers, "beaker"), chart, details)


def _barred(context: RuleContext, player: Player, techs: Collection[str]) -> list[str]:
    if not player.civilization:
        return []
    disabled = switched_on(context, CIVILIZATIONS, player.civilization, "DisableTechs")
    if barred := [tech for tech in disabled if tech in techs]:
        context.step(f"Its civilization never researches {context.names(TECHS, barred)}")
    return barred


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
    bars = Chart.bars("Beakers", [(labels[tech], costs[tech]) for tech in context.charted(lit)])
    return replace(bars, graph=Graph(TECHS, "iCost", boxes, labels, costs, lit, goal))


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
    """Each team that has the technology, and each known Or prerequisite, raises the beakers.

    `teams_knowing` counts only teams that one has met, and `teams_alive` includes one's own.
    """
    own = own_formula(context, "research_rate")
    if teams_knowing >= max(1, teams_alive):
        raise NoResultError(
            "The teams alive must be more than those with it, since they include your own."
        )
    all_known = _all_known(context, Player(**who), known, free_techs)
    if tech in all_known and context.peek(TECHS, tech).text_of("bRepeat") != "1":
        context.note(
            f"{context.name(TECHS, tech)} is known already, so it is not researched again."
        )
    if own:
        who |= {"teams_knowing": teams_knowing, "teams_alive": teams_alive}
        return by_dll.rate(
            own, tech=tech, known=frozenset(all_known - {tech}), beakers=beakers, **who
        )
    most = define(context, "TECH_COST_TOTAL_KNOWN_TEAM_MODIFIER")
    for_teams = context.divide(most * teams_knowing, teams_alive) if teams_alive else 0
    teams = counted(teams_alive, "team")
    context.step(f"{most:,}% × {teams_knowing:,} of {teams}", f"{for_teams:+,}%")
    each = define(context, "TECH_COST_KNOWN_PREREQ_MODIFIER")
    count = sum(option in all_known for option in read_techs(context, tech)[tech].needs.one_of)
    context.step(f"{each:,}% × {counted(count, 'known Or prerequisite')}", f"{each * count:+,}%")
    modifier = context.wrapped(100 + for_teams + each * count, "the modifier")
    base = define(context, "BASE_RESEARCH_RATE")
    earned = Scaling(context, base + beakers, f"Base {base:,} + {beakers:,}")
    rate = earned.by(modifier, "bonuses").value
    xs = context.charted(spread(0, max(50, 2 * beakers), 50))
    line = [(x, percent_of(base + x, modifier)) for x in xs]
    chart = Chart.line("Research", "Beakers a turn", line, beakers)
    return Outcome({"modifier": modifier, "rate": rate}, f"{counted(rate, 'beaker')} a turn", chart)
