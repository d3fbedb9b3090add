"""The language of a scenario's events: each trigger and action, with its parameters."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from schemas.fields import INT16_MAX, INT32_MAX, INT32_MIN

EVERY_TURN = -1
TURN, INTERVAL, RANDOM = "TURN", "TURNINTERVAL", "RANDOMTURN"
TIMING_PARAMETERS = {TURN: "turn", INTERVAL: "interval", RANDOM: "denominator"}
ANYBODY, ANY_UNIT, ANY_CITY, NO_CITY = "ANYBODY", "ANYUNIT", "ANYCITY", "none"
ATTACKER, DEFENDER, RECEIVER = "TRIGGERATTACKER", "TRIGGERDEFENDER", "TRIGGERRECEIVER"
TRIBE_WILDCARDS = (ANYBODY, ATTACKER, DEFENDER, RECEIVER)
FLAG_WILDCARDS = ("EVERYBODY", "SOMEBODY")
YES, NO = ("yes", "true", "on"), ("no", "false", "off")
# The game keeps this many lines of a message, and cuts a longer line into several.
MESSAGE_LINES, LINE_BYTES = 20, 254
TEST_OF_TIME_MESSAGE_LINES = 10
LOCATION_LINES = 10
LARGEST_NUMBER = 1000
FUTURE_TECHNOLOGY = 89


class Form(Enum):
    """How a parameter is written."""

    ASSIGNMENT = auto()
    """`name=value`."""
    SWITCH = auto()
    """Its name alone."""
    NEXT_LINE = auto()
    """Its name, and the value on the line after."""
    BODY = auto()
    """The value alone, on the line after the action's word."""
    ROWS = auto()
    """Lines up to a closing word."""


class Holds(Enum):
    """What a parameter's value stands for."""

    TRIBE = auto()
    UNIT = auto()
    CITY = auto()
    ADVANCE = auto()
    IMPROVEMENT = auto()
    TERRAIN = auto()
    UNIT_NUMBER = auto()
    NUMBER = auto()
    MASK = auto()
    WORD = auto()
    YES_OR_NO = auto()
    PLACE = auto()
    RECTANGLE = auto()
    TEXT = auto()


# The kind of entry that a value names by its name, or by its row.
NAMED_KINDS = {Holds.TRIBE: "tribe", Holds.UNIT: "unit_type", Holds.CITY: "city"}
NUMBERED_KINDS = {
    Holds.ADVANCE: "advance",
    Holds.IMPROVEMENT: "improvement",
    Holds.TERRAIN: "terrain",
    Holds.UNIT_NUMBER: "unit_type",
}
NUMBERS = (*NUMBERED_KINDS, Holds.NUMBER, Holds.MASK)
PLACES = (Holds.PLACE, Holds.RECTANGLE)


@dataclass(frozen=True)
class Parameter:
    """One thing that a trigger or an action is told."""

    name: str
    holds: Holds
    help: str = ""
    form: Form = Form.ASSIGNMENT
    words: tuple[str, ...] = ()
    """What the game takes besides a name or a number."""
    least: int = 0
    most: int = INT32_MAX
    is_optional: bool = False
    is_test_of_time: bool = False
    repeats: bool = False
    row: str = ""
    closing: str = ""
    """For rows: what each is called, and the word after the last."""

    @property
    def field(self) -> str:
        return self.name.replace(" ", "_")


@dataclass(frozen=True, eq=False)
class Word:
    """A trigger or an action, with its parameters in the order of the manual."""

    name: str
    help: str
    parameters: tuple[Parameter, ...] = ()
    alternatives: tuple[tuple[str, ...], ...] = ((),)
    """It needs the parameters of just one of these, besides those that it always needs."""
    is_trigger: bool = False
    is_test_of_time: bool = False

    @property
    def field(self) -> str:
        """What an event calls this action. `flag` is taken, by CHECKFLAG's parameter."""
        return "setflag" if self.name == "FLAG" else self.name.lower()

    @cached_property
    def by_name(self) -> dict[str, Parameter]:
        return {parameter.name: parameter for parameter in self.parameters}

    @cached_property
    def needs(self) -> list[tuple[str, ...]]:
        """Each set of parameters with which the game has read enough."""
        either = {name for names in self.alternatives for name in names}
        needed = [p.name for p in self.parameters if not p.is_optional or p.name in either]
        return [
            tuple(name for name in needed if name in chosen or name not in either)
            for chosen in self.alternatives
        ]

    @property
    def body(self) -> Parameter | None:
        """Its one value, if that follows it without a name."""
        return next((each for each in self.parameters if each.form is Form.BODY), None)


def _trigger(name: str, help: str, *parameters: Parameter, either: str = "") -> Word:
    return replace(_action(name, help, *parameters, either=either), is_trigger=True)


def _action(name: str, help: str, *parameters: Parameter, either: str = "") -> Word:
    return Word(name, help, parameters, tuple(tuple(part.split()) for part in either.split("|")))


def _tribe(name: str, help: str = "") -> Parameter:
    return Parameter(name, Holds.TRIBE, help, words=TRIBE_WILDCARDS)


def _number(name: str, least: int, most: int, help: str = "", *words: str) -> Parameter:
    return Parameter(name, Holds.NUMBER, help, words=words, least=least, most=most)


def _choice(name: str, words: str, help: str = "") -> Parameter:
    return Parameter(name, Holds.WORD, help, words=tuple(words.split()))


def _yes_or_no(name: str, help: str = "") -> Parameter:
    return Parameter(name, Holds.YES_OR_NO, help, words=(*YES, *NO))


def _mask(name: str, help: str) -> Parameter:
    return Parameter(name, Holds.MASK, f"0b, then a 0 or 1 for each {help}, the first last.")


def _added(parameter: Parameter) -> Parameter:
    """One that only Test of Time knows, and can do without."""
    return replace(parameter, is_optional=True, is_test_of_time=True)


def _switch(name: str, help: str) -> Parameter:
    return _added(Parameter(name, Holds.YES_OR_NO, help, Form.SWITCH))


def _file(help: str) -> Parameter:
    return Parameter("file", Holds.TEXT, help, Form.BODY)


def _of_test_of_time(*words: Word) -> list[Word]:
    return [replace(word, is_test_of_time=True) for word in words]


_STICKS = "After ANYBODY has matched one tribe, Multiplayer Gold matches only that tribe."
_CONTINUOUS = _switch("continuous", "It stays true after the turn ends.")
_RANDOMIZE = _switch("randomize", "The game chooses by chance.")
_UNIT = Parameter("unit", Holds.UNIT, "A unit type's name in RULES.TXT.", words=(ANY_UNIT,))
_CITY = Parameter("city", Holds.CITY, "A city's name. It may be founded later.")
_ADVANCE = Parameter("technology", Holds.ADVANCE, "A row of @CIVILIZE, from 0.", most=99)
_IMPROVEMENT = Parameter("improvement", Holds.IMPROVEMENT, "A row of @IMPROVE, from 0.", most=67)
_MAP = _added(_number("map", 0, 3))
_RECTANGLE = Parameter(
    "maprect",
    Holds.RECTANGLE,
    "x,y of the top left, top right, bottom right and bottom left corners.",
    Form.NEXT_LINE,
)
_STATE = _choice("state", "on off set clear")
_FLAG, _FLAGS = _number("flag", 0, 31), _mask("mask", "flag")
_PLAYERS = "humanorcomputer human computer"

# The first nine are every edition's, in the order of their bits in a save.
_TRIGGERS = (
    _trigger(
        "UNITKILLED",
        "A unit of a type is killed.",
        _CONTINUOUS,
        _UNIT,
        replace(_MAP, repeats=True),
        _tribe("attacker", f"Who kills it. {_STICKS}"),
        _switch("defender only", "Not if the unit began the fight."),
        _tribe("defender", f"Who loses it. {_STICKS}"),
    ),
    _trigger(
        "CITYTAKEN",
        "A city is captured or bribed.",
        _CONTINUOUS,
        _CITY,
        _added(_choice("unittype", "spy", "Only if it is bribed.")),
        _tribe("attacker", f"Who takes it. {_STICKS}"),
        _tribe("defender", f"Who loses it. {_STICKS}"),
    ),
    _trigger(
        TURN,
        "A turn begins.",
        _CONTINUOUS,
        _number("turn", EVERY_TURN, INT16_MAX, "A turn's number, never a year.", "every"),
    ),
    _trigger(
        INTERVAL,
        "Every so many turns.",
        _CONTINUOUS,
        _number("interval", 0, INT16_MAX, "It fires on every multiple of this."),
    ),
    _trigger(
        "NEGOTIATION",
        "One tribe tries to talk to another, which this prevents.",
        _tribe("talker"),
        _choice("talkertype", _PLAYERS),
        _tribe("listener"),
        _choice("listenertype", _PLAYERS),
        _added(_mask("talkermask", "leader")),
        _added(_mask("listenermask", "leader")),
        either="talker talkertype listener listenertype | talkermask listenermask",
    ),
    _trigger("SCENARIOLOADED", "The scenario is loaded with the music on."),
    _trigger(
        RANDOM,
        "By chance, on any turn.",
        _CONTINUOUS,
        _number("denominator", 1, LARGEST_NUMBER, "It has one chance in this many, each turn."),
    ),
    _trigger("NOSCHISM", "A tribe would split in two, which this prevents.", _tribe("defender")),
    _trigger(
        "RECEIVEDTECHNOLOGY",
        "On every turn that a tribe knows an advance, unless the event has JUSTONCE.",
        _tribe("receiver", _STICKS),
        _added(_number("futuretech", 1, INT16_MAX, "Which future technology.")),
        _ADVANCE,
    ),
    *_of_test_of_time(
        _trigger(
            "ALPHACENTAURIARRIVAL",
            "A spaceship arrives.",
            _tribe("race"),
            _number("size", 1, 8, "Its number of modules, or anysize.", "anysize"),
        ),
        _trigger(
            "BRIBEUNIT",
            "A unit is bribed.",
            _tribe("who", "Who pays."),
            _tribe("whom", "Who loses it."),
            Parameter("unittype", Holds.UNIT_NUMBER, "A row of @UNITS, from 0.", most=79),
        ),
        _trigger(
            "CHECKFLAG",
            "Flags are on or off.",
            _CONTINUOUS,
            replace(_tribe("who"), words=(*TRIBE_WILDCARDS, *FLAG_WILDCARDS)),
            _added(_ADVANCE),
            _FLAG,
            _FLAGS,
            _added(_number("threshold", 0, 32, "At least this many flags must match.")),
            _added(_number("count", 0, 32, "Just this many flags must match.")),
            _STATE,
            either="flag | mask",
        ),
        _trigger("CITYDESTROYED", "A city is destroyed.", _CONTINUOUS, _CITY, _tribe("owner")),
        _trigger(
            "CITYPRODUCTION",
            "A city finishes building something.",
            _CONTINUOUS,
            _tribe("builder"),
            _UNIT,
            _IMPROVEMENT,
            either="unit | improvement",
        ),
    ),
)
# After the three that govern the whole event, in the order in which the game carries them out.
_ACTIONS = (
    _action("JUSTONCE", "The event fires only the first time."),
    *_of_test_of_time(
        _action(
            "DELAY",
            "All the actions come some turns later.",
            _RANDOMIZE,
            _number("delay", 0, LARGEST_NUMBER),
        ),
        _action(
            "DELAYPERFLAG",
            "All the actions come later, by some turns for each flag that is on.",
            _number("basedelay", 0, LARGEST_NUMBER),
            _number("perflagdelay", 1, LARGEST_NUMBER),
            _RANDOMIZE,
            _FLAGS,
        ),
    ),
    _action("PLAYWAVEFILE", "", _file("A file in the scenario's SOUND folder, or the game's.")),
    *_of_test_of_time(_action("PLAYAVIFILE", "", _file("A film in the scenario's folder."))),
    _action(
        "PLAYCDTRACK",
        "",
        Parameter("track", Holds.NUMBER, "The music starts at 2.", Form.BODY, least=2, most=24),
    ),
    _action(
        "CREATEUNIT",
        "Makes a unit at the first location where it can stand.",
        _UNIT,
        _tribe("owner"),
        _added(_number("count", 1, 255)),
        _RANDOMIZE,
        _yes_or_no("veteran"),
        Parameter("homecity", Holds.CITY, "One of the owner's cities, or none."),
        _switch("incapital", "It appears in the capital, whatever the locations."),
        Parameter(
            "locations",
            Holds.PLACE,
            "Up to ten.",
            Form.ROWS,
            row="location",
            closing="endlocations",
        ),
    ),
    _action(
        "MOVEUNIT",
        "Sends a computer tribe's units in a rectangle to a place.",
        replace(_UNIT, help="In Multiplayer Gold only ANYUNIT works, through a bug."),
        _tribe("owner"),
        _MAP,
        _RECTANGLE,
        Parameter("moveto", Holds.PLACE, "x,y", Form.NEXT_LINE),
        _number("numbertomove", 0, INT16_MAX, "A number, or all.", "all"),
    ),
    *_of_test_of_time(
        _action(
            "TRANSPORT",
            "Changes how a unit type travels between maps.",
            _UNIT,
            _STATE,
            _choice("mode", "use build native"),
            _number("type", 0, 15),
        )
    ),
    _action(
        "CHANGETERRAIN",
        "Changes a rectangle, and destroys its cities, units, rivers and improvements.",
        _MAP,
        Parameter("terraintype", Holds.TERRAIN, "A row of @TERRAIN, from 0.", most=10),
        _added(_mask("exceptionmask", "terrain to spare")),
        _RECTANGLE,
    ),
    _action("MAKEAGGRESSION", "One tribe declares war on another.", _tribe("who"), _tribe("whom")),
    _action(
        "CHANGEMONEY",
        "Adds to a treasury, which stays between 0 and 30,000.",
        _tribe("receiver"),
        _number("amount", INT32_MIN, INT32_MAX),
    ),
    _action("DESTROYACIVILIZATION", "Wipes out a tribe.", _tribe("whom")),
    _action("GIVETECHNOLOGY", "Gives a tribe an advance.", _ADVANCE, _tribe("receiver")),
    *_of_test_of_time(
        _action(
            "TAKETECHNOLOGY",
            "Takes an advance from a tribe.",
            _tribe("whom"),
            _switch("collapse", "All that depends on it goes too."),
            _ADVANCE,
        ),
        _action(
            "ENABLETECHNOLOGY",
            "Says whether a tribe may have an advance's group.",
            _tribe("whom"),
            _ADVANCE,
            _number("value", 0, 2, "0 may research it, 1 may only own it, 2 may do neither."),
        ),
    ),
    _action(
        "TEXT",
        "The message, line by line.",
        _switch("no broadcast", "Only the tribe that fires the event sees it."),
        Parameter(
            "lines", Holds.TEXT, "^ starts a new line.", Form.ROWS, row="line", closing="ENDTEXT"
        ),
    ),
    _action("DONTPLAYWONDERS", "No wonder films are shown from now on."),
    *_of_test_of_time(
        _action(
            "MODIFYREPUTATION",
            "Changes what others think of a tribe.",
            _tribe("who"),
            _number("betray", 0, 8),
            _tribe("whom"),
            _number("modifier", -100, 100),
            either="betray | whom modifier",
        ),
        _action(
            "BESTOWIMPROVEMENT",
            "Gives an improvement to a tribe's best city.",
            _IMPROVEMENT,
            _tribe("race"),
            _RANDOMIZE,
            _yes_or_no("capital", "Being the capital counts for a city."),
            _yes_or_no("wonders", "Having wonders counts for a city."),
        ),
        _action("ENDGAMEOVERRIDE", "A spaceship's arrival no longer ends the game."),
        _action("ENDGAME", "Ends the game.", _yes_or_no("endscreens")),
        _action(
            "FLAG",
            "Turns flags on or off.",
            _added(_tribe("who", "Without it, every tribe's.")),
            _CONTINUOUS,
            _FLAG,
            _FLAGS,
            _STATE,
            either="flag | mask",
        ),
        _action(
            "NEGOTIATOR",
            "Forbids or allows a leader's talks.",
            _number("who", 1, 21, "A row of @LEADERS, from 1.", *TRIBE_WILDCARDS),
            _choice("type", "talker listener"),
            _STATE,
        ),
    ),
)
WORDS = {word.name: word for word in (*_TRIGGERS, *_ACTIONS)}
COMMON_TRIGGERS = tuple(word.name for word in _TRIGGERS if not word.is_test_of_time)
NAMING_PARAMETERS = {
    kind: {p.name for word in WORDS.values() for p in word.parameters if p.holds is holds}
    for holds, kind in NAMED_KINDS.items()
}
RESERVED_NAMES = {
    "tribe": (*TRIBE_WILDCARDS, *FLAG_WILDCARDS),
    "unit_type": (ANY_UNIT,),
    "city": (ANY_CITY, NO_CITY.upper()),
}
MODIFIERS = ("JUSTONCE", "DELAY", "DELAYPERFLAG")
"""The actions that only say when the others happen."""
# Of each group, Test of Time's manual allows one in an event.
EXCLUSIVE_ACTIONS = (
    ("GIVETECHNOLOGY", "TAKETECHNOLOGY", "ENABLETECHNOLOGY"),
    *(("DELAYPERFLAG", other) for other in ("DELAY", "MOVEUNIT", "TRANSPORT")),
)
LONE_TRIGGERS = ("NEGOTIATION", "NOSCHISM", "SCENARIOLOADED", "ALPHACENTAURIARRIVAL")
"""Those that @AND cannot join to another."""
