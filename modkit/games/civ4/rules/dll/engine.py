"""What a DLL gets from outside its own code: the game's executable, and the common libraries."""

import re
from collections.abc import Callable
from typing import Any, Self

from modkit.games.civ4.rules.dll.consulted import Remark
from modkit.games.civ4.rules.dll.containers import CONTAINERS
from modkit.games.civ4.rules.dll.game import Game
from modkit.games.civ4.rules.dll.players import Agent, Player, Team
from modkit.games.civ4.rules.dll.xml_loader import XmlInterface
from modkit.interpreter import types
from modkit.interpreter.fixed_point import Fixed
from modkit.interpreter.library import (
    STANDARD_FALLBACKS,
    STANDARD_FUNCTIONS,
    Library,
    Native,
    constant,
    greatest,
    least,
)
from modkit.interpreter.linker import Linker
from modkit.interpreter.numbers import EvaluationError, Guess, Unknown, whole
from modkit.interpreter.values import Pointer, Text, Type, Value, method, text_in
from modkit.model.address import Address
from parsers.cpp.program import Scope
from schemas.civ4.tables import TEXT
from schemas.fields import INT32_MAX, INT32_MIN

_SCALE = 2048
_STOCK_PLAYERS = 18
_PLACEHOLDER = re.compile(r"%[dDs](\d)(?:_[A-Za-z]+)?")
_DATE_WORDS = {
    "TXT_KEY_TIME_BC": "%d1 BC",
    "TXT_KEY_TIME_AD": "%d1 AD",
    "TXT_KEY_AD_TIME": "%d1 AD",
    "TXT_KEY_TIME_TURN": "Turn %d1",
    "TXT_KEY_TIME_WEEK": "Week %d1",
}
"""As Modkit writes dates everywhere, in whatever language the mod does."""


class Screen(Value):
    """A part of the executable that only shows or records things. Nothing can be learnt from it."""

    def native(self, name: str) -> Callable[..., Any]:
        is_a_part = name.endswith(("IFace", "UI", "getInstance"))
        result = self if is_a_part else Unknown(f"only the running game knows {name}")
        return super().native(name) or (lambda *_: result)


class Executable(Screen):
    """`gDLL`, and its interface to Python."""

    def __init__(self, game: Game) -> None:
        self._game = game

    @method("getXMLIFace")
    def xml(self) -> XmlInterface:
        return XmlInterface("CvDLLXmlIFaceBase", {})

    @method("getText", "getObjectText")
    def text(self, key: Any, *values: Any) -> Text:
        name = text_in(key)
        self._game.consulted.append(Address(TEXT, name))
        pattern = _DATE_WORDS.get(name) or self._game.context.name(TEXT, name)
        words = [each.text if isinstance(each, Text) else str(whole(each)) for each in values]
        return Text(_PLACEHOLDER.sub(lambda slot: words[int(slot[1]) - 1], pattern))

    @method("callFunction")
    def call_python(self, _module: Any, function: Any, *rest: Any) -> bool:
        """The script is not run. It is taken to leave the answer as the C++ has set it."""
        game, name = self._game, text_in(function)
        game.consulted.append(
            Remark(f"The mod's Python has the last word, in {name}.", is_caveat=True)
        )
        for result in (each.location for each in rest if isinstance(each, Pointer)):
            if isinstance(before := result.load(), int):
                value = game.assume(label := f"python.{name}", int(before))
                is_guess = not value and not game.is_overridden(label)
                result.store(Guess(label) if is_guess else value)
        return True


_RELATIONS: dict[str, Callable[[Game, int, int], bool]] = {
    "ANY_AGENT_RELATION": lambda *_: True,
    "MEMBER_OF": lambda _, own, other: own == other,
    "NOT_SAME_TEAM_AS": lambda _, own, other: own != other,
    "VASSAL_OF": lambda game, own, other: _team(game, own).is_vassal(other),
    "KNOWN_TO": lambda game, own, other: _team(game, own).has_met(other),
    "OTHER_KNOWN_TO": lambda game, own, other: own != other and _team(game, own).has_met(other),
}
_STATUSES: dict[str, Callable[[Any], bool]] = {
    "ANY_AGENT_STATUS": lambda _: True,
    **dict.fromkeys(("EVER_ALIVE", "ALIVE"), lambda agent: agent.is_alive()),
    **dict.fromkeys(("CIV_ALIVE", "MAJOR_CIV"), lambda a: a.is_alive() and not a.is_barbarian()),
    "HUMAN": lambda agent: agent.is_human(),
}


class AgentIterator(Value):
    """A `PlayerIter`, a `TeamIter` or a `MemberIter`: those that pass two filters."""

    def __init__(self, select: Callable[[int], list[Agent]], team: int) -> None:
        self._select, self._team, self._position = select, team, 0
        self._agents: list[Agent] | None = None

    def assign(self, value: Any) -> None:
        """Only `++` assigns to one, and that has moved it on already."""

    def operate(self, symbol: str, left: Any, right: Any) -> Self:
        self._position += 1
        return self

    def pointee(self) -> Agent:
        return self._selected()[self._position]

    @method("hasNext")
    def has_next(self) -> bool:
        return self._position < len(self._selected())

    @method("count")
    def count(self, team: int = -1) -> int:
        return len(self._select(team))

    def _selected(self) -> list[Agent]:
        if self._agents is None:
            self._agents = self._select(self._team)
        return self._agents


def _agents(are_teams: bool, *usual: str) -> Callable[[Linker, tuple[str, ...], Scope], Type]:
    def make(_linker: Linker, arguments: tuple[str, ...], _scope: Scope) -> Type:
        status, relation = (*arguments, *usual[len(arguments) :])[:2]
        if status not in _STATUSES or relation not in _RELATIONS:
            return types.unsupported(f"an iterator over {status} and {relation}")

        def create(game: Game, team: int = -1) -> AgentIterator:
            def select(team: int) -> list[Agent]:
                at: Callable[[int], Player | Team] = game.team_at if are_teams else game.player_at
                agents = map(at, range(game.slots.count))
                teams = ((a, a.team() if isinstance(a, Player) else a.id()) for a in agents)
                return [
                    a
                    for a, own in teams
                    if _RELATIONS[relation](game, own, team) and _STATUSES[status](a)
                ]

            return AgentIterator(select, team)

        return types.of_objects("iterator", create)

    return make


def _fixed_point(linker: Linker, arguments: tuple[str, ...], scope: Scope) -> Type:
    return types.fixed_point(whole(linker.constant_in(arguments[0], scope)))


def _vector(linker: Linker, arguments: tuple[str, ...], scope: Scope) -> Type:
    return types.vector_of(linker.type_in(arguments[0], scope))


def _team(game: Game, team: Any) -> Team:
    """Some DLLs let a player stand for its team."""
    part = game.slots.part_of(team)
    is_a_player = getattr(team, "enum", "") == "PlayerTypes"
    return game.team_at(game.slots.team_of(part) if is_a_player else part)


def _within(game: Game, value: Any, low: Any, high: Any) -> Any:
    """`range`, in which the lower bound wins."""
    return greatest(game, low, value) if value < low else least(game, value, high)


def _player_option(game: Game, name: Any, default: Any = 0, *_: Any) -> Any:
    """One of the options of the BUG interface, which each player sets."""
    return game.assume(f"option.{text_in(name)}", default)


def _undeclared(name: str) -> Native | None:
    """For a source without its headers: an enumerator is named after its entry."""

    def position(game: Game) -> int:
        if (found := game.position_of(name)) < 0 and not name.startswith("NO_"):
            raise EvaluationError(f"the source does not declare {name}")
        return found

    return position if name.isupper() else None


_OPTION_READERS = (
    "BUGOption::getValue",
    "BUGOption::isEnabled",
    "getBugOptionINT",
    "getBugOptionBOOL",
)
_SCREEN = types.of_objects("screen", lambda *_: Screen())
LIBRARY = Library(
    functions={
        **STANDARD_FUNCTIONS,
        **dict.fromkeys(_OPTION_READERS, _player_option),
        "GET_PLAYER": lambda game, player: game.player_at(game.slots.part_of(player)),
        "GET_TEAM": _team,
        "CvEventReporter::getInstance": constant(Screen()),
        "directionXY": constant(Unknown("the direction of an attack is not known")),
        "fixp": lambda _, value: Fixed(_SCALE).literal(value),
    },
    names={
        **dict.fromkeys(("GC", "gGlobals"), lambda game: game.globals),
        **dict.fromkeys(("gDLL", "g_DLL"), Executable),
    },
    types={
        **dict.fromkeys(
            ("std::string", "std::wstring", "CvString", "CvWString"), lambda *_: types.STRING
        ),
        **dict.fromkeys(
            ("PlayerIter", "PlayerAIIter"), _agents(False, "ANY_AGENT_STATUS", "ANY_AGENT_RELATION")
        ),
        **dict.fromkeys(
            ("TeamIter", "TeamAIIter"), _agents(True, "ANY_AGENT_STATUS", "ANY_AGENT_RELATION")
        ),
        **dict.fromkeys(("MemberIter", "MemberAIIter"), _agents(False, "ALIVE", "MEMBER_OF")),
        **CONTAINERS,
        **dict.fromkeys(("std::vector", "vector"), _vector),
        "std::pair": lambda linker, given, scope: types.pair_of(
            *(linker.type_in(g, scope) for g in given)
        ),
        "ScaledNum": _fixed_point,
        "CyArgsList": lambda *_: _SCREEN,
    },
    fallbacks={
        **STANDARD_FALLBACKS,
        **dict.fromkeys(("MAX_CIV_PLAYERS", "MAX_CIV_TEAMS"), constant(_STOCK_PLAYERS)),
        **dict.fromkeys(("BARBARIAN_PLAYER", "BARBARIAN_TEAM"), constant(_STOCK_PLAYERS)),
        **dict.fromkeys(("MAX_PLAYERS", "MAX_TEAMS"), constant(_STOCK_PLAYERS + 1)),
        **dict.fromkeys(("SS_TAKEN", "SS_COMPUTER"), constant(0)),
        "MAX_INT": constant(INT32_MAX),
        "MIN_INT": constant(INT32_MIN),
        "range": _within,
    },
    undeclared=_undeclared,
    out_parameters={"GetValue": 1},
    silent=r"log[A-Z]\w*|OutputDebugString\w*|sprintf|MessageBox|setDirty|SetXml\w*Error",
)
