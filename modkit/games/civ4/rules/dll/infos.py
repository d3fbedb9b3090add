"""`GC`, and the entries of the XML's tables as the mod's classes hold them."""

import re
from collections.abc import Iterator
from functools import cache, partial
from operator import methodcaller
from typing import Any

from modkit.base.memo import memoized
from modkit.games.civ4.rules.buildable import replacements
from modkit.games.civ4.rules.dll.consulted import Trail
from modkit.games.civ4.rules.dll.entity import Answer, Call, Entity, always
from modkit.games.civ4.rules.dll.run import Run, enum_of, kind_of
from modkit.games.civ4.rules.dll.xml_loader import XmlLoader
from modkit.games.civ4.rules.kinds import BUILDINGS, CIVILIZATIONS, TRAITS, UNITS
from modkit.interpreter.numbers import Enumerator, EvaluationError
from modkit.interpreter.runtime import Runtime
from modkit.interpreter.values import Pointer, Text, Value, method, text_in
from modkit.model.address import Address
from modkit.model.nodes import Node
from modkit.rules.context import NoResultError, Read
from parsers.cpp.program import Scope
from parsers.cpp.syntax import SourceError
from schemas.civ4.content import CLASSES
from schemas.civ4.tables import DEFINE

LEADERS, MONTHS = "LeaderHeadInfo", "MonthInfo"
MADE_UP = 100_000
"""From here on lie the leaders, the civilization and the units that no input names."""
_TRAITS = {MADE_UP: "traits", MADE_UP + 1: "defender_traits"}
"""The input that has each made-up leader's."""
_READING = ("read", "load", "getData", "addElement", "define", "register")
_GETTER = re.compile(r"(?:get|is)(\w+)")
_TABLE = re.compile(r"get(?:Num(\w+Info)s|(\w+Info))")
_default_building = methodcaller("text_of", CLASSES[BUILDINGS][2])


class Info(Entity):
    """One entry. Its class's own `read` says which tag fills which member."""

    reads_xml = True

    def __init__(self, run: Run, kind: str, entry_id: str, root: Node | None = None) -> None:
        """`root` is for an entry that is not in the table."""
        program = run.runtime.program
        cls = f"Cv{kind}"
        cls = cls if not program.members("CvInfoBase") or program.members(cls) else "CvInfoBase"
        super().__init__(run, cls, (kind, entry_id, root))
        self.address, self._root = Address(kind, entry_id), root

    def calls(self) -> Iterator[Call]:
        root = self._root or self.run.context.peek(*self.address[:2])
        for name in ("read", "readPass2"):
            yield Call(self, name, [XmlLoader(self.run, self.address, root)])
        yield Call(self, "readPass3")

    def native(self, name: str) -> Answer | None:
        """Where the source has only its changed files, a stock getter gives the tag of its name."""
        run, stem = self.run, _GETTER.fullmatch(name)
        if (own := super().native(name)) or not stem or run.runtime.program.members("CvInfoBase"):
            return own
        if run.linker.methods(self.cls, name):
            return None
        fields = run.context.data.kind_spec(self.address.kind)
        tag = next((t for t in (f"i{stem[1]}", f"b{stem[1]}") if fields.child(t)), None)
        return partial(self._number, tag) if tag and not self._root else None

    def _number(self, tag: str) -> int:
        kind, entry_id, _ = self.address
        value = self.run.context.integer(kind, entry_id, tag)
        self.run.consulted.append(Read(Address(kind, entry_id, tag), str(value)))
        return value

    def work_out(self, member: str) -> tuple[Any, Trail]:
        """A mod may read its XML in a way that we miss, which must not pass for a default."""
        value, trail = super().work_out(member)
        if (
            not trail
            and not self._root
            and (place := _named_beside_a_tag(self.run.runtime, self.cls, member))
        ):
            raise SourceError(f"Modkit cannot tell how {member} is read from the XML", *place)
        return value, trail

    @method("getType")
    def type(self) -> Text:
        return Text(self.address.entry)

    @method("getDescription", "getText", "getTextKeyWide")
    def name(self, *_: Any) -> Text:
        return Text(self.run.context.name(*self.address[:2]))


class Leader(Info):
    """A made-up one, who goes by the name of the input that has its traits."""

    @method("hasTrait")
    def has_trait(self, trait: int) -> bool:
        traits = self.run.given(self.address.entry) or ()
        return bool(traits) and self.run.id_at(TRAITS, trait) in traits


class Civilization(Info):
    """The player's. Its only unit is the one that a rule is about, to keep its set-up short."""

    @method("getCivilizationUnits")
    def unit(self, unit_class: int) -> int:
        if not (unit := self.run.given("unit")):
            return enum_of(UNITS)(-1)
        self.run.consulted.append(Address(UNITS, unit, "Class"))
        is_its = self.run.context.peek(UNITS, unit).text_of("Class") == self.run.id_at(
            CLASSES[UNITS][1], unit_class
        )
        return self.run.entry(UNITS, unit) if is_its else enum_of(UNITS)(-1)

    @method("getCivilizationBuildings")
    def building(self, building_class: int) -> int:
        run, (_, classes, default) = self.run, CLASSES[BUILDINGS]
        name, own = run.id_at(classes, building_class), run.given("civilization")
        run.consulted.append(Address(classes, name, default))
        usual = run.once(default, lambda: run.context.map_entries(classes, _default_building))
        if own:
            run.consulted.append(Address(CIVILIZATIONS, own, "Buildings"))
        building = replacements(run.context, own, "Buildings").get(name, usual[name])
        return enum_of(BUILDINGS)(run.position_of(building))


class Globals(Entity):
    """`GC`: the tables, the defines, and the copies of those that `cacheGlobals` makes."""

    def __init__(self, run: Run) -> None:
        macro = run.runtime.program.headers.constants.get("GC", "")
        super().__init__(run, macro.partition("::")[0] if "::" in macro else "CvGlobals", None)
        self._infos: dict[tuple[str, int], Info] = {}

    def calls(self) -> Iterator[Call]:
        yield Call(self, "cacheGlobals")

    def native(self, name: str) -> Answer | None:
        if (table := _table_in(name)) and self.run.is_kind(table[0]):
            return partial(self.count if table[1] else self.info, table[0])
        return super().native(name)

    def count(self, kind: str) -> int:
        return len(self.run.ids(kind))

    def info(self, kind: str, position: int) -> Info:
        if (key := (kind, position)) not in self._infos:
            self._infos[key] = self._new_info(kind, position)
        return self._infos[key]

    def add(self, kind: str, position: int, root: Node) -> None:
        """A made-up entry."""
        if (kind, position) not in self._infos:
            self._infos[kind, position] = Info(self.run, kind, "", root)

    @method("getInfo")
    def info_by_enum(self, position: Any) -> Info:
        if not isinstance(position, Enumerator):
            raise EvaluationError("it is not clear which table getInfo is to look in")
        return self.info(kind_of(position.enum), position)

    @method("getDefineINT")
    def whole_define(self, name: Any, default: int | None = None) -> Any:
        if not isinstance(name, Enumerator):
            return self.run.define(text_in(name), default)
        # A copy of the define, by an enum of the same names. The source has the default.
        named = self.run.linker.enumerator_name(name, name.enum, Scope())
        self.run.consulted.append(Address(DEFINE, named, "value"))
        is_defined = self.run.context.has(DEFINE, named)
        return self.run.define(named) if is_defined else self.call("getDefineINT", name)

    @method("getDefineFLOAT")
    def decimal_define(self, name: Any, default: float = 0) -> float:
        text = self.text_define(name).text
        try:
            return float(text) if text else float(default)
        except ValueError:
            raise NoResultError(f"{text_in(name)} is '{text}', not a number.") from None

    @method("getDefineSTRING")
    def text_define(self, name: Any) -> Text:
        address, context = Address(DEFINE, text_in(name), "value"), self.run.context
        text = context.peek(*address[:2]).text_of("value") if context.has(*address[:2]) else ""
        self.run.consulted.append(Read(address, text) if text else address)
        return Text(text)

    @method("getInfoTypeForString", "getTypesEnum")
    def position_of(self, name: Any, *_: Any) -> int:
        return self.run.position_of(text_in(name))

    @method("addDelayedResolution")
    def resolve(self, target: Pointer, name: Any) -> None:
        target.location.store(self.position_of(name))

    def _new_info(self, kind: str, position: int) -> Info:
        if kind == MONTHS and position < 0:  # The stock game does this before 1 AD.
            return Info(self.run, kind, "???", Node(kind))
        if kind == LEADERS and position >= MADE_UP:
            return Leader(self.run, kind, _TRAITS.get(position, "no traits"), Node(kind))
        if kind == CIVILIZATIONS and position == MADE_UP:
            return Civilization(self.run, kind, "", Node(kind))
        return (Civilization if kind == CIVILIZATIONS else Info)(
            self.run, kind, self.run.id_at(kind, position)
        )


class Defines(Value):
    """`GC.getDefinesVarSystem()`."""

    def __init__(self, holder: Globals) -> None:
        self._globals = holder

    @method("GetValue")
    def value(self, name: Any, target: Pointer) -> bool:
        run, sort = self._globals.run, target.location.type.name
        run.consulted.append(Address(DEFINE, text_in(name), "value"))
        if is_defined := run.context.has(DEFINE, text_in(name)):
            readers = {"int": Globals.whole_define, "float": Globals.decimal_define}
            target.location.store(readers.get(sort, Globals.text_define)(self._globals, name))
        return is_defined


Globals.offered |= {"isXMLLogging": always(False), "getLogging": always(False)}


@memoized
def _named_beside_a_tag(runtime: Runtime, cls: str, member: str) -> tuple[str, int] | None:
    """The file and line of a statement that has both, unless it is about a saved game."""
    beside = re.compile(rf'\b{member}\b[^;]*"\w+"|"\w+"[^;]*\b{member}\b')
    for name in runtime.program.members(cls):
        for function in runtime.linker.methods(cls, name) if name.startswith(_READING) else ():
            if "Stream" not in function.text.partition("{")[0] and (
                found := beside.search(function.text)
            ):
                file, line = function.declaration.file, function.declaration.line
                return file, line + function.text.count("\n", 0, found.start())
    return None


@cache
def _table_in(name: str) -> tuple[str, bool] | None:
    """The kind that a method of `GC` is about, and whether it counts the entries."""
    found = _TABLE.fullmatch(name)
    return (found[1] or found[2], bool(found[1])) if found else None
