"""The Development option: how far ahead the computer nations start."""

from modkit.base.words import counted
from modkit.games.oldworld.rules.common import CULTURE, bars
from modkit.rules.context import RuleContext
from modkit.rules.inputs import OneEntry
from modkit.rules.rule import Outcome, rule
from schemas.fields import ValueType, words_of

_SETTINGS = "development"
_LABELS = {
    "iAvgCities": "Cities, on average",
    "iCapitalPopulation": "Capital's population",
    "iTechs": "Technologies",
    "iNoWonderTurns": "Turns without wonders",
    "iNoReligionTurns": "Turns without religions",
}


@rule(
    CULTURE,
    "Development (advanced start)",
    OneEntry("development", "Development", _SETTINGS, "DEVELOPMENT_ESTABLISHED"),
)
def development(context: RuleContext, development: str) -> Outcome:
    """The numbers of one Development setting, by field. There is no formula."""
    context.peek(_SETTINGS, development)
    result, details = {}, {}
    # The fields differ between the game's versions, so they are taken from its template.
    for spec in context.data.kind_spec(_SETTINGS).children:
        if spec.type in (ValueType.INTEGER, ValueType.BOOLEAN):
            result[spec.name] = context.integer(_SETTINGS, development, spec.name)
            label = _LABELS.get(spec.name) or words_of(spec.name[1:])
            details[label] = f"{result[spec.name]:,}"
            context.step(label, result[spec.name])
    context.caveat("This set-up option has no link to a city's culture level.")
    cities = context.integers(_SETTINGS, "iAvgCities")
    techs = counted(result.get("iTechs", 0), "tech")
    headline = f"{counted(cities[development], 'city', 'cities')}, {techs}"
    chart = bars(context, _SETTINGS, "Cities at the start", cities)
    return Outcome(result, headline, chart, details)
