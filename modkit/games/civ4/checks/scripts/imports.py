"""Imports that fail, and modules that hide each other."""

from collections.abc import Iterator
from dataclasses import replace

from modkit.base.grouping import grouped_by
from modkit.checks.xml.element_findings import softened_for_a_dll
from modkit.checks.xml.spelling import is_typo, suggest
from modkit.games.civ4.checks.scripts.context import ScriptContext
from modkit.games.civ4.data.assets import relative_path
from modkit.games.civ4.data.scripts import module_of
from modkit.model.findings import Finding, FindingType, note, warning
from modkit.xml.layers import LayerFile
from parsers.python.script import Import
from parsers.splice import Splice
from schemas.civ4.scripts import BUILT_IN_MODULES

UNKNOWN_MODULE = warning(
    "script-unknown-import",
    "Neither the game nor the mod has a module called {value}, so this import fails.",
    "{advice}",
)
UNKNOWN_NAME = warning(
    UNKNOWN_MODULE.key, "{module} has nothing called {value}, so this import fails.", "{advice}"
)
NAMESAKES = note(
    "script-name-repeated",
    "{other} has the same name. Folders are no part of a module's name, so only one is loaded.",
    "Rename or remove one of them.",
)


def findings(context: ScriptContext) -> Iterator[Finding]:
    yield from _namesakes(context)
    for source, script in context.own.items() if context.scripts.has_the_games else ():
        for imported in (each for each in script.imports if not each.in_try):
            if found := _failing(context, source, imported):
                original = context.replaced_by(source)
                is_the_games = not imported.name and any(
                    each.module == imported.module
                    for each in (original.imports if original else ())
                )
                found = context.lowered_if_unused(found, source, found.field)
                yield replace(found, is_hidden=is_the_games)


def _failing(context: ScriptContext, source: LayerFile, imported: Import) -> Finding | None:
    scripts, (module, name, offset, _) = context.scripts, imported

    def flagged(finding: FindingType, value: str, known: set[str], advice: str) -> Finding:
        fix, subject = None, f"{module}.{name}" if name else module
        if is_typo(value, known) and (meant := suggest(value, sorted(known))):
            advice = f"Did you mean {meant.name}?"
            # The rest of the script may go on using the name as it is written here.
            splice = Splice(offset, offset + len(value), meant.name.encode())
            fix = context.fix(source, [splice], is_certain=False) if meant.name.isascii() else None
        values = {"module": module, "value": value, "advice": advice}
        return context.flag(finding, source, offset, subject, fix, **values)

    if not name:
        if module in BUILT_IN_MODULES or module.lower() in scripts.importable:
            return None
        known = {*BUILT_IN_MODULES, *map(module_of, scripts.modules.values())}
        found = flagged(UNKNOWN_MODULE, module, known, f"Add {module}.py under Assets/Python.")
        may_be_built_in = context.mod.data.assets.has_own_code and not found.fix
        return softened_for_a_dll(found) if may_be_built_in else found
    provider = scripts.modules.get(module.lower())
    if name == "*" or not provider or provider.path.stem != module_of(provider):
        return None
    if module in BUILT_IN_MODULES or (offered := context.names_in(provider)) is None:
        return None
    is_there = name in offered or context.is_given_by_others(module_of(provider), name, but=source)
    return None if is_there else flagged(UNKNOWN_NAME, name, offered, "Define it there.")


def _namesakes(context: ScriptContext) -> Iterator[Finding]:
    sources = context.scripts.under_python(context.mod.data.layers[-1])
    packages = {source.path.parent for source in sources if source.path.stem == "__init__"}
    modules = (source for source in sources if source.path.parent not in packages)
    for first, *others in grouped_by(modules, lambda source: module_of(source).lower()).values():
        for other in (other for other in others if other in context.own):
            yield context.flag(
                NAMESAKES, other, 0, relative_path(other), other=relative_path(first)
            )
