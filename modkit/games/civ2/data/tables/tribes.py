"""The living tribes, with their advances and treaties."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from modkit.games.civ2.data.names import named
from modkit.games.civ2.data.saved_game import ALL_RATES
from modkit.games.civ2.data.tables.base import (
    Edit,
    SaveTable,
    record_node,
    switch_nodes,
    value_node,
    with_choices,
)
from modkit.model.nodes import Node
from modkit.model.tables import Kind
from parsers.civ2.labels_txt import BARBARIANS
from parsers.civ2.layout import TREATY_BITS, TRIBE_NAMES
from parsers.splice import Splice
from schemas.civ2 import fields
from schemas.fields import FieldSpec

_RATE_CAPS = (6, 6, 7, 8, 8, 8, 10)
_NOT_RESEARCHING = -1
_ONE_SIDED = ("vendetta", "embassy")
_IMPLIED = {"alliance": ("peace",)}
_ENDED_BY_STARTING = {"war": ("cease_fire", "peace", "alliance")} | dict.fromkeys(
    ("cease_fire", "peace", "alliance"), ("war",)
)
_ENDED_BY_ENDING = {"contact": tuple(TREATY_BITS), "peace": ("alliance",)}


class TribeTable(SaveTable[int]):
    """The living tribes, by slot."""

    kind = Kind("tribe", "Tribes", is_fixed=True, name_field="name")

    def keys(self) -> Mapping[str, int]:
        return {f"tribe:{slot}": slot for slot in self.save.living_slots}

    def name(self, key: int) -> str:
        return self.save.tribe_names[key]

    def fields(self) -> Sequence[FieldSpec]:
        save = self.save
        advances = [named(save.names.advances, n, "Advance") for n in range(save.advance_count)]
        treaties = [fields.switch(name) for name in TREATY_BITS]
        children = {
            "advances": [fields.switch(str(n), title=name) for n, name in enumerate(advances)],
            "treaties": [
                fields.group(str(slot), "", *treaties, title=save.tribe_names[slot])
                for slot in save.living_slots
            ],
        }
        researching = {_NOT_RESEARCHING: "Nothing", **dict(enumerate(advances))}
        specs = with_choices(
            fields.TRIBE, government=save.names.governments, researching=researching
        )
        return [
            *(replace(s, children=tuple(children.get(s.name, ()))) for s in specs),
            *fields.TRIBE_NAMES,
        ]

    def spec_for(self, key: int) -> FieldSpec:
        """A tribe has no treaties with itself."""
        specs = list(self.spec.children)
        rank = self.spec.ranks["treaties"]
        others = tuple(other for other in specs[rank].children if other.name != str(key))
        specs[rank] = replace(specs[rank], children=others)
        return replace(self.spec, children=tuple(specs))

    def read(self, key: int) -> Sequence[Node]:
        return [self._node(key, spec) for spec in self.spec_for(key).children]

    def write(self, key: int, edit: Edit) -> Iterable[Splice]:
        tribe = self.save.file.tribes[key]
        match edit.tags:
            case ("advances", advance):
                return self._advance(key, int(advance), bool(edit.number))
            case ("treaties", other, treaty):
                return self._treaty(key, int(other), treaty, bool(edit.number))
            case ("tax" | "science" | "government",):
                return self._rates(key, edit)
            case (name,) if name in TRIBE_NAMES:
                return [self.save.file.tribe_names[key].with_text(name, edit.text)]
        return [tribe.with_number(edit.field, edit.number)]

    def _node(self, slot: int, spec: FieldSpec) -> Node:
        save, tribe = self.save, self.save.file.tribes[slot]
        if spec.name == "advances":
            return switch_nodes(save.path, tribe, spec)
        if spec.name == "treaties":
            others = (self._treaty_node(slot, int(child.name)) for child in spec.children)
            return value_node(spec.name, "", save.place(tribe, "treaties"), others)
        if spec.name == "luxury":
            return value_node(spec.name, save.luxury(slot), save.place(tribe, "tax"))
        if (slot, spec.name) == (0, "name") and (labels := save.text_files.labels):
            for label in labels.file.labels[BARBARIANS : BARBARIANS + 1]:
                return value_node(spec.name, label.text, labels.place(label.line))
        record = self.save.file.tribe_names[slot] if spec.name in TRIBE_NAMES else tribe
        return record_node(save.path, record, spec)

    def _treaty_node(self, slot: int, other: int) -> Node:
        place = self.save.place(self.save.file.tribes[slot], "treaties", other)
        held = self.save.treaties(slot, other)
        return value_node(
            str(other), "", place, (value_node(t, int(t in held), place) for t in TREATY_BITS)
        )

    def _advance(self, slot: int, advance: int, is_known: bool) -> Iterator[Splice]:
        game, tribe = self.save.file.game, self.save.file.tribes[slot]
        knowers = game.numbers("known_by")[advance] & ~(1 << slot) | is_known << slot
        first = game.numbers("first_discoverers")[advance]
        yield tribe.with_bit("advances", advance, is_known)
        yield game.with_item("known_by", advance, knowers)
        if is_known and first == 0:
            yield game.with_item("first_discoverers", advance, slot)
        if not knowers and first == slot:
            yield game.with_item("first_discoverers", advance, 0)
        if is_known and tribe["researching"] == advance:
            yield tribe.with_number("researching", _NOT_RESEARCHING)

    def _treaty(self, slot: int, other: int, treaty: str, is_on: bool) -> Iterator[Splice]:
        if is_on:
            started = {treaty, "contact", *_IMPLIED.get(treaty, ())}
            ended = set(_ENDED_BY_STARTING.get(treaty, ()))
        else:
            started, ended = set(), {treaty, *_ENDED_BY_ENDING.get(treaty, ())}
        yield self._with_terms(slot, other, started, ended)
        one_sided = {treaty}.intersection(_ONE_SIDED)
        yield self._with_terms(other, slot, started - one_sided, ended - one_sided)

    def _with_terms(self, slot: int, partner: int, started: set[str], ended: set[str]) -> Splice:
        tribe = self.save.file.tribes[slot]
        on, off = (sum(TREATY_BITS[term] for term in terms) for terms in (started, ended))
        return tribe.with_item("treaties", partner, tribe.numbers("treaties")[partner] & ~off | on)

    def _rates(self, slot: int, edit: Edit) -> Iterator[Splice]:
        tribe = self.save.file.tribes[slot]
        values = {name: tribe[name] for name in ("tax", "science", "government")}
        values[edit.field] = edit.number
        if edit.field != "government" and values["tax"] + values["science"] > ALL_RATES:
            other = "tax" if edit.field == "science" else "science"
            values[other] = ALL_RATES - edit.number
            edit.warn(f"The rates add up to 100%, so {other} falls to {10 * values[other]}%.")
        highest = max(
            values["tax"], values["science"], ALL_RATES - values["tax"] - values["science"]
        )
        cap = _RATE_CAPS[min(values["government"], len(_RATE_CAPS) - 1)]
        if highest > cap:
            government = named(self.save.names.governments, values["government"], "Government")
            edit.warn(f"{government} allows no rate above {10 * cap}%, though that is unverified.")
        return (tribe.with_number(name, value) for name, value in values.items())
