"""An effect in words: the conditions, what happens now, and what happened before."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from modkit.base.words import capitalised, listed
from modkit.diff.effects.conditions import Given
from modkit.diff.effects.rule_comparison import Contrast, Detail, RuleComparison
from modkit.model.comparison import Difference
from modkit.rules.inputs import EntryInput, Input, OneEntry, Switch
from modkit.rules.phrases import Phrase

_MOST_NAMED, _MOST_DETAILS = 4, 6
_QUANTITY = re.compile(r"([-+]?[\d,.]+%?) ([a-z ]+)")


class SentenceWriter:
    """Puts one rule's effects into words."""

    def __init__(self, comparison: RuleComparison) -> None:
        self._comparison, self._wording = comparison, comparison.wording
        self._rule, self._phrase = comparison.rule, comparison.phrase
        self._usual = comparison.conditions.new

    def statement(self, given: Given, contrast: Contrast) -> str:
        """What differs, without the conditions."""
        phrase, title = self._phrase, _in_a_sentence(self._rule.title)
        if contrast.failure:
            return f"'{self._rule.title}' has no result (was {contrast.old}). {contrast.failure}"
        inputs = self._usual | dict(self._comparison.inputs_showing(given, contrast))
        x = contrast.divergence or 0
        words = {name: self._value(name, value) for name, value in inputs.items()}
        words |= {"title": title, "x": f"{x:,}", "nth": _ordinal(x), "new": _result(contrast.new)}
        details = _details(contrast.details, phrase)
        if phrase.each and details:
            return f"{phrase.says.format_map(words)} {details}".lstrip()
        if contrast.old == contrast.new and phrase.says and not phrase.each:
            return f"{phrase.says.format_map(words)}, as before; {_in_a_sentence(details)}"
        if contrast.old == contrast.new:
            return f"{title}: {details}"
        was = _former(contrast.old, contrast.new)
        clauses = [f"{self._template(contrast).format_map(words)} (was {was})"]
        if phrase.since and x > 1:
            clauses.append(phrase.since.format_map(words))
        if phrase.adds_details and details:
            clauses.append(_in_a_sentence(details))
        return "; ".join(clauses)

    def sentence(
        self, values: Mapping[str, Sequence[Any]], causes: Sequence[Difference], statement: str
    ) -> str:
        """`values` has, for each input, all its values that the statement holds for."""
        edited = {cause.entry.rpartition(":")[2] for cause in causes}
        conditions = ", ".join(self._conditions(values, edited))
        return capitalised(f"{conditions}: {statement}" if conditions else statement)

    def _template(self, contrast: Contrast) -> str:
        says = "" if self._phrase.each else self._phrase.says
        axis = self._comparison.axis
        if contrast.is_usual or says or not axis:
            return says or "{title}: {new}"
        return self._phrase.onset or f"{{title}}: {{new}} from {_in_a_sentence(axis.label)} {{x}}"

    def _value(self, name: str, value: Any) -> str:
        if spelled := self._phrase.spelled.get(name):
            return spelled.get(value) or spelled[None]
        return f"{value:,}" if isinstance(value, int) else str(value)

    def _conditions(self, values: Mapping[str, Sequence[Any]], edited: set[str]) -> Iterator[str]:
        for item in self._rule.inputs:
            chosen = values[item.name]
            is_told = chosen[0] in self._phrase.spelled.get(item.name, ()) or (
                f"{{{item.name}}}" in self._phrase.says and not isinstance(item, EntryInput)
            )
            is_named = (
                chosen != [self._usual[item.name]]
                or item.name in (*self._wording.subjects, *self._wording.named_settings)
                or chosen[0] in edited
            )
            if is_named and not is_told:
                yield self._condition(item, chosen)

    def _condition(self, item: Input, chosen: Sequence[Any]) -> str:
        label, changed = _in_a_sentence(item.label), self._comparison.changed
        if isinstance(item, Switch):
            return label if chosen[0] else f"without {label}"
        template = self._wording.conditions.get(item.name, f"{label} {{}}")
        if not isinstance(item, EntryInput) or isinstance(chosen[0], int):
            rivals = (r.words for r in self._phrase.rivals.values() if r.input == item.name)
            return next(rivals, template).format(f"{chosen[0]:,}")
        ids = chosen if isinstance(item, OneEntry) else [e for some in chosen for e in some]
        if ids[1:] and {*ids} == changed.new.table(item.kind).positions.keys():
            return f"any {label}"
        names = [*dict.fromkeys(changed.name(item.kind, entry_id) for entry_id in ids)]
        if len(names) > _MOST_NAMED:
            return f"{template.format(names[0])} or {len(names) - 1:,} others"
        return template.format(" or ".join(names))


def _details(details: Sequence[Detail], phrase: Phrase) -> str:
    names: dict[str, list[str]] = {}
    for detail in details:
        for clause, named in _clauses(detail, phrase):
            names.setdefault(clause, []).extend(named)
    clauses = [c.replace("{new}", listed(named)) if named else c for c, named in names.items()]
    more = len(clauses) - _MOST_DETAILS
    return "; ".join(clauses[:_MOST_DETAILS] + [f"and {more:,} more"] * (more > 0))


def _clauses(detail: Detail, phrase: Phrase) -> Iterator[tuple[str, list[str]]]:
    """Each with the names for its `{new}`, if it is about a list, so that like ones can join."""
    label, template = detail.label, phrase.each or "{label} {new}"
    for pattern, line in phrase.lines.items():
        if match := re.fullmatch(pattern, label):
            label, template = match[match.lastindex or 0], line
            break
    old, new = (phrase.absent if text is None else text for text in (detail.old, detail.new))
    if "{now}" in template:
        before, after = (dict.fromkeys(text.split(", ") if text else ()) for text in (old, new))
        for now, these, those in (("now", after, before), ("no longer", before, after)):
            if names := [name for name in these if name not in those]:
                yield template.replace("{now}", now), names
    elif new is None:
        yield f"no {label} (was {old})", []
    elif old != new:
        was = "new" if old is None else f"was {_former(old, new)}"
        yield f"{template.format(label=label, new=new)} ({was})", []


def _former(old: str, new: str) -> str:
    """Only what differs: after "3 turns, to 1825", it "was 2 turns" if the year is the same."""
    parts = [*zip_longest(old.split(", "), new.split(", "), fillvalue="")]
    differing = [(was, now) for was, now in parts if was != now]
    if len(differing) == 1 and all(differing[0]):
        if differing[0] != parts[-1]:
            return _result(differing[0][0])  # A bare number would seem to be about the last part.
        old, new = differing[0]
    before, after = _QUANTITY.fullmatch(old), _QUANTITY.fullmatch(new)
    if before and after and before[2].removesuffix("s") == after[2].removesuffix("s"):
        return before[1]
    return _result(old)


def _result(headline: str) -> str:
    """Any other headline that starts with a capital starts with a name."""
    return _in_a_sentence(headline) if headline.startswith(("No ", "Out of ")) else headline


def _in_a_sentence(text: str) -> str:
    is_name = any(word[0].isupper() for word in text.split()[1:2])
    return text if is_name else text[:1].lower() + text[1:]


def _ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number:,}{suffix or 'th'}"
