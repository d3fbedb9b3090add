"""What `check` looks for in a mod's Python, and between that and the XML."""

from collections.abc import Iterator
from contextlib import suppress

from modkit.base.errors import ModkitError
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock
from modkit.games.civ4.checks.scripts import callbacks, events, imports, mistakes, names, syntax
from modkit.games.civ4.checks.scripts.context import ScriptContext
from modkit.games.civ4.data.scripts import Scripts
from modkit.model.findings import Finding
from modkit.xml.layers import Owner
from schemas.civ4.scripts import EVENT_KINDS


def findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    files, scripts = mod.data.files, Scripts(mod.data.files, mod.data.assets)
    if not (scripts.own or scripts.may_be_inherited):
        return
    context = ScriptContext(mod, stock, scripts)
    has_events = any(part.source.layer.owner is not Owner.GAME for part in mod.slices(*EVENT_KINDS))
    if scripts.own or ((has_events or context.removed_types) and scripts.modules):
        # With nothing changed, not even what is known of each script is loaded.
        inputs = {mod.data.mod_folder: _inputs(context)}
        [(found, missing)] = files.remember_each(
            "scripts", inputs, lambda _: [_read(context)]
        ).values()
        yield from found
        yield from events.findings(mod, missing)


def _read(context: ScriptContext) -> tuple[list[Finding], events.Missing]:
    found = [
        f for part in (syntax, names, imports, mistakes, callbacks) for f in part.findings(context)
    ]
    return found, events.missing_functions(context)


def _inputs(context: ScriptContext) -> list[object]:
    """All that the findings in scripts depend on."""
    mod, scripts = context.mod, context.scripts
    inputs: list[object] = [mod.data.layers, mod.data.edition.name, mod.data.assets.has_own_code]
    for source in dict.fromkeys((*scripts.everything, *scripts.configs)):
        inputs.append(str(source.path))
        with suppress(ModkitError):  # It is reported as unreadable.
            inputs.append(mod.data.files.fingerprint(source.path))
    return [
        *inputs,
        sorted(scripts.importable),
        [(kind, mod.index(kind).fingerprint) for kind in context.kinds],
        [
            sorted(found)
            for found in (mod.in_broken_files, context.variants, context.event_functions)
        ],
        context.stock_fingerprint,
        callbacks.switches(context),
    ]
