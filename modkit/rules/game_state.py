"""What a saved game offers to a mod's previews. Each game declares it, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from modkit.base.errors import ModkitError, Place, did_you_mean
from modkit.rules.rule import Outcome, Rule


@dataclass(frozen=True, eq=False)
class Scope:
    """What a rule can be worked out for in a save: the game, a player or a city."""

    id: str
    name: str
    conditions: Mapping[str, object]
    """By input name. None supplies nothing, and a function of a `RuleContext` reads the mod's data.

    Where a name has two meanings, `other.name` holds only for the rule called `other`, or for
    the rules with an input of that name.
    """
    owner: "Scope | None" = None
    """Whose conditions lie under these: a city's player, a player's game."""
    facts: Mapping[str, object] = field(default_factory=dict)
    """What no rule changes, by heading."""
    is_default: bool = False
    """A human among players, a capital among cities."""

    def offers(self, rule: Rule) -> dict[str, object]:
        """Its own values for a rule's inputs."""
        names = [item.name for item in rule.inputs]
        found = {name: self.conditions[name] for name in names if name in self.conditions}
        for key, value in self.conditions.items():
            where, _, name = key.partition(".")
            if name in names and (where == rule.name or where in names):
                found[name] = value
        return found

    def supplies(self, rule: Rule) -> dict[str, object]:
        """With its owners' values too."""
        found = (self.owner.supplies(rule) if self.owner else {}) | self.offers(rule)
        return {name: value for name, value in found.items() if value is not None}


@dataclass(frozen=True)
class Column:
    """A rule's result, as it is shown for each scope of a table."""

    key: str
    title: str
    rule: Rule
    is_detail: bool = False
    """It shows the rule's result under `key` and its detail called `title`, not its headline."""


@dataclass(frozen=True)
class ScopeTable:
    """A save's players, its cities or the game alone, with the columns to show for them."""

    title: str
    scopes: Sequence[Scope]
    columns: Sequence[Column]

    @property
    def fact_headings(self) -> list[str]:
        return [*self.scopes[0].facts] if self.scopes else []


class GameState:
    """A game in progress, as the inputs that it gives to rules."""

    def __init__(
        self,
        path: Path,
        game: Scope,
        players: Sequence[Scope],
        cities: Sequence[Scope],
        columns: Sequence[Sequence[Column]],
        notes: Sequence[str],
    ) -> None:
        """`columns` has those for the game, for each player and for each city."""
        self.path, self.notes = path, notes
        self.game = ScopeTable("Game", [game], columns[0])
        self.players = ScopeTable("Players", players, columns[1])
        self.cities = ScopeTable("Cities", cities, columns[2])
        self.tables = self.game, self.players, self.cities

    def table_for(self, rule: Rule) -> ScopeTable:
        """Whom a rule is about: the narrowest that have a condition for it."""
        for table in (self.cities, self.players):
            if any(v is not None for s in table.scopes for v in s.offers(rule).values()):
                return table
        return self.game

    def find_scope(self, player: object = None, city: object = None) -> Scope:
        """The city named, or else the capital of the player named, or of the human."""
        owner = None if player is None else self._named(self.players, "player", player)
        if city is not None:
            found = self._named(self.cities, "city", city, owner)
            assert found.owner is not None
            if owner not in (None, found.owner):
                cause = f"{found.name} belongs to {found.owner.name}, not to {player}"
                raise ModkitError(cause, Place(self.path))
            return found
        return self.capital_of(owner or _first(self.players.scopes) or self.game.scopes[0])

    def capital_of(self, scope: Scope) -> Scope:
        """A player's capital, if there is one."""
        return _first([city for city in self.cities.scopes if city.owner is scope]) or scope

    def _named(
        self, table: ScopeTable, noun: str, given: object, owner: Scope | None = None
    ) -> Scope:
        wanted = str(given).strip().casefold()
        found = [s for s in table.scopes if s.id in (wanted, f"{noun}:{wanted}")]
        found = found or [s for s in table.scopes if s.name.casefold() == wanted]
        found = [scope for scope in found if scope.owner is owner] or found
        if len(found) > 1:
            cause = f"{noun}: {given} could be {' or '.join(scope.id for scope in found)}"
            raise ModkitError(cause, Place(self.path))
        if not found:
            hint = did_you_mean(str(given), (scope.name for scope in table.scopes))
            raise ModkitError(f"no {noun} called {given} is in play.{hint}", Place(self.path))
        return found[0]


def detail_columns(rule: Rule, titles: Mapping[str, str]) -> list[Column]:
    return [Column(key, title, rule, is_detail=True) for key, title in titles.items()]


def detailed(titles: Mapping[str, str], *values: tuple[object, str]) -> Outcome:
    """For a rule that only fills `detail_columns`: each one's result and text."""
    results, texts = zip(*values, strict=True)
    details = dict(zip(titles.values(), texts, strict=True))
    return Outcome(dict(zip(titles, results, strict=True)), texts[0], details=details)


def _first(scopes: Sequence[Scope]) -> Scope | None:
    return max(scopes, key=lambda scope: scope.is_default, default=None)
