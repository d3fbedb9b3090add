"""The odds that the game shows for a fight, from each side's numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from modkit.rules.arithmetic import divide, divide_up, wrap
from modkit.rules.context import NoResultError

_MOST_ROUNDS, _MOST_FIRST_STRIKES = 500, 30


@dataclass(frozen=True)
class Side:
    """The numbers that one unit brings to a fight."""

    combat: int
    modifier: int
    hit_points: int
    first_strikes: range
    """Each number is as likely as any other."""


@dataclass(frozen=True)
class Fight:
    """The odds of a fight, and the figures behind them."""

    odds: int
    """The attacker's, in thousandths."""
    attacker_strength: int
    defender_strength: int
    round_odds: int
    damage_dealt: int
    damage_taken: int
    hits_to_win: int
    hits_to_lose: int


@dataclass(frozen=True)
class CombatSettings:
    """The defines and the combat limit under which a fight takes place."""

    full_health: int
    die_sides: int
    damage: int
    combat_limit: int

    def fight(self, attacker: Side, defender: Side, held: Callable[[int], int] = wrap) -> Fight:
        """`held` makes of a product what 32 bits do."""
        ours, our_power = self._strength(attacker, held)
        theirs, their_power = self._strength(defender, held)
        if min(ours, theirs) < 0 or ours + theirs == 0:
            raise NoResultError("The units are left with no strength to compare.")
        lost_faces = divide(held(self.die_sides * theirs), ours + theirs)
        if not 0 <= lost_faces <= self.die_sides:
            raise NoResultError("The strengths overflow, so the odds are nonsense.")
        mean = (our_power + their_power + 1) // 2
        dealt = max(1, divide(held(self.damage * (our_power + mean)), their_power + mean))
        taken = max(1, divide(held(self.damage * (their_power + mean)), our_power + mean))
        spared = self.full_health - self.combat_limit
        to_win = divide_up(max(0, defender.hit_points - spared), dealt)
        to_lose = divide_up(attacker.hit_points, taken)
        chance = (self.die_sides - lost_faces) / self.die_sides
        if chance in (0, 1):
            odds = 1000 * int(chance)
        else:
            odds = _odds(chance, to_win, to_lose, attacker.first_strikes, defender.first_strikes)
        round_odds = 1000 * (self.die_sides - lost_faces) // self.die_sides
        return Fight(odds, ours, theirs, round_odds, dealt, taken, to_win, to_lose)

    def _strength(self, side: Side, held: Callable[[int], int]) -> tuple[int, int]:
        """Its strength now, in hundredths, and its firepower."""
        if side.modifier > 0:
            full = max(1, held(side.combat * (100 + side.modifier)))
        else:
            full = max(1, divide(held(side.combat * 10_000), 100 - side.modifier))
        current = divide(held(full * side.hit_points), self.full_health)
        return current, (full + current + 1) // 2


def shown_odds(odds: int) -> str:
    return "> 99.9%" if odds > 999 else "< 0.1%" if odds < 1 else f"{odds / 10}%"


def _odds(chance: float, to_win: int, to_lose: int, ours: range, theirs: range) -> int:
    if to_win + to_lose > _MOST_ROUNDS or max(ours.stop, theirs.stop) > _MOST_FIRST_STRIKES + 1:
        raise NoResultError("The fight has too many rounds or first strikes to work out.")
    leads = [our - their for our in ours for their in theirs]
    by_lead = {lead: _odds_with_lead(chance, to_win, to_lose, lead) for lead in set(leads)}
    return sum(by_lead[lead] for lead in leads) // len(leads)


def _odds_with_lead(chance: float, to_win: int, to_lose: int, lead: int) -> int:
    """The game rounds each term to thousandths, so the sum can pass 1,000."""
    odds, rounds = 0, to_win + to_lose - 1
    for hits in range(abs(lead) + 1):
        landed = _exactly(hits, abs(lead), chance if lead >= 0 else 1 - chance)
        if lead >= 0:
            won = 1 if hits >= to_win else _at_least(to_win - hits, rounds - hits, chance)
        else:
            won = 0 if hits >= to_lose else _at_least(to_win, rounds - hits, chance)
        odds += int(1000 * (landed * won + 0.0005))
    return odds


def _exactly(hits: int, rounds: int, chance: float) -> float:
    return comb(rounds, hits) * chance**hits * (1 - chance) ** (rounds - hits)


@lru_cache(maxsize=4096)
def _at_least(hits: int, rounds: int, chance: float) -> float:
    return sum(_exactly(n, rounds, chance) for n in range(hits, rounds + 1))
