"""Whether a mod's C++ has the stock game's functions, of which only hashes are kept.

`stock.json` lists, for each formula, every function that the stock source ran for it. A function
that fills members is hashed only in its part that matters to them, since every mod adds to those.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from modkit.base.memo import memoized
from modkit.games.civ4.data.dll_source import DllSource
from modkit.games.civ4.rules.dll.cities import City
from modkit.games.civ4.rules.dll.engine import LIBRARY
from modkit.games.civ4.rules.dll.entity import Entity
from modkit.games.civ4.rules.dll.game import CvGame, GameGlobals
from modkit.games.civ4.rules.dll.infos import Info
from modkit.games.civ4.rules.dll.players import Player, Team
from modkit.games.civ4.rules.dll.units import Unit
from modkit.interpreter.functions import Function
from modkit.interpreter.machine import FAULTS
from modkit.interpreter.runtime import Runtime
from modkit.interpreter.slicing import Goal
from parsers.cpp.macros import LITERAL
from parsers.cpp.program import Scope
from parsers.cpp.syntax import text_of

HASHES = Path(__file__).with_name("stock.json")
OTHERS = "other functions"
OTHER_FUNCTIONS = (
    *(f"CvPlayer::can{what}" for what in ("Train", "Construct", "Create", "DoCivics")),
    *("CvPlayer::canResearch", "CvPlayer::canEverResearch", "CvPlayer::findPathLength"),
    *("CvPlayer::getCivicAnarchyLength", "CvPlayer::calculateInflationRate"),
    *(f"CvCity::can{what}" for what in ("Train", "Construct", "Create")),
    *("CvCity::allUpgradesAvailable", "CvCity::updateCultureLevel", "CvPlot::canTrain"),
    *("CvUnit::canAcquirePromotion", "CvUnit::isPromotionValid", "isPromotionValid"),
    *("CvGame::init", "CvGame::getCultureThreshold", "CvGameTextMgr::setDateStr"),
    *("getTurnMonthForGame", "CvCity::calculateCorporationMaintenanceTimes100"),
)
"""Those that no formula runs, but that a check asks about."""
_ENTITIES: dict[str, type[Entity]] = {
    "CvGlobals": GameGlobals,
    "CvGame": CvGame,
    "CvPlayer": Player,
    "CvTeam": Team,
    "CvCity": City,
    "CvUnit": Unit,
}
_ABSENT = ""
_TOKEN = re.compile(rf"{LITERAL}|\w+|\S")
_INLINE = re.compile(r"_?INLINE\b")
_IDLE_SEMICOLON = re.compile(r"(?<=[;{}])(?: ;)+")


@memoized
def runtime_of(source: DllSource) -> Runtime:
    return Runtime(source.program, LIBRARY)


def is_stock_formula(source: DllSource, formula: str) -> bool:
    known = verdicts_on(source)
    if formula not in known:
        known[formula] = _compared(source, _table()[formula])
    return known[formula]


@memoized
def verdicts_on(source: DllSource) -> dict[str, bool]:
    """Whether each formula is the stock one. Setting one to False has it interpreted regardless."""
    return {}


def is_stock(source: DllSource, *functions: str) -> bool:
    """Whether these, which must be among the `OTHER_FUNCTIONS`, are unchanged."""
    return _compared(source, {name: _table()[OTHERS][name] for name in functions})


def hashes_of(runtime: Runtime, sought: Iterable[tuple[str, Goal | None]]) -> dict[str, str]:
    """By a key that has the function, and for a part of it the class and the members too."""
    keys = (
        " ".join([name, goal.cls, *sorted(goal.names)]) if goal else name for name, goal in sought
    )
    # Whole functions come first, since they are the quickest to compare.
    return {key: _hash_of(runtime, key) for key in sorted(keys, key=lambda k: (" " in k, k))}


def _compared(source: DllSource, hashes: Mapping[str, str]) -> bool:
    def is_same(key: str) -> bool:
        """Where only the changed files are published, what is not there is the game's."""
        try:
            own = _hash_of(runtime_of(source), key)
        except FAULTS:
            return False
        return own == hashes[key] or (own == _ABSENT and not source.is_whole)

    return source.remember(("is stock", *hashes.items()), lambda: all(map(is_same, hashes)))


@memoized
def _hash_of(runtime: Runtime, key: str) -> str:
    """Over all its overloads, without comments, assertions and the `INLINE` in names."""
    name, *part = key.split()
    goal = _ENTITIES.get(part[0], Info).goal_for(part[0], part[1:]) if part else None
    overloads = runtime.linker.functions(name, Scope())
    if goal and goal.is_coarse:  # The other `read` is for the cache.
        overloads = [
            each for each in overloads if "FDataStreamBase" not in each.text.partition("{")[0]
        ]
    texts = (_whole(each) if goal is None else _part(runtime, each, goal) for each in overloads)
    tokens = sorted(" ".join(_TOKEN.findall(_INLINE.sub("", text))) for text in texts if text)
    text = _IDLE_SEMICOLON.sub("", "\n".join(tokens))
    return hashlib.sha256(text.encode("latin-1")).hexdigest()[:16] if tokens else _ABSENT


def _whole(function: Function) -> str:
    body = function.text.partition("{")[2]
    return f"{_parameters(function)} {function.signature.result.base} {{{body}"


def _parameters(function: Function) -> str:
    defaults = (each.default and each.default.value for each in function.parameters)
    pairs = zip(function.signature.parameters, defaults, strict=True)
    return " ".join(f"{p.type.base} {p.name} {text_of(d) if d else ''}," for p, d in pairs)


def _part(runtime: Runtime, function: Function, goal: Goal) -> str:
    signature = function.signature
    initialisers = [
        t for t in map(text_of, signature.initialisers) if re.split(r"\W", t)[0] in goal.names
    ]
    kept = runtime.slice_of(function, goal).kept
    return " ".join([*initialisers, *(_kept_text(signature.body, kept) if signature.body else ())])


def _kept_text(node: Any, kept: set[int]) -> Iterable[str]:
    for inner in node.named_children:
        is_statement = (
            inner.type.endswith(("statement", "else_clause")) or inner.type == "declaration"
        )
        if is_statement and inner.id not in kept:
            continue
        if is_statement and any(each.type.endswith("statement") for each in inner.named_children):
            yield from (inner.type, "{", *_kept_text(inner, kept), "}")
        else:
            yield text_of(inner)


@cache
def _table() -> Any:
    return json.loads(HASHES.read_bytes())
