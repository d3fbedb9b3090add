"""Rules in methods that the DLL does not call, since their switch is off."""

from collections.abc import Iterator

from modkit.games.civ4.checks.scripts.context import ScriptContext
from modkit.games.civ4.data.entries import VALUE
from modkit.games.civ4.data.scripts import module_of
from modkit.model.address import Address
from modkit.model.findings import Finding, Fix, note
from parsers.python.script import conditions_in
from schemas.civ4.scripts import CALLBACK_MODULES, CALLBACK_SWITCHES, STOCK_SWITCHES
from schemas.civ4.tables import DEFINE
from schemas.fields import read_integer

SWITCHED_OFF = note(
    "callback-switched-off",
    "{method} has a rule in it, but the game does not call it while {define} is 0.",
    "Set that to 1 in PythonCallbackDefines.xml, if the rule is meant to apply.",
)


def switches(context: ScriptContext) -> dict[str, str]:
    """The methods that are off, each with its define."""
    data = context.mod.data
    if not any(_may_have_callbacks(module_of(source)) for source in context.scripts.own):
        return {}
    table, off = data.table(DEFINE), {}
    for method, name in CALLBACK_SWITCHES.items():
        if table.get(name):  # Earlier editions have no switches, and always call.
            read = name if data.assets.has_own_code else STOCK_SWITCHES.get(method, name)
            define = table.get(read)
            if not define or read_integer(define.root.text_of(VALUE)) == 0:
                off[method] = read
    return off


def findings(context: ScriptContext) -> Iterator[Finding]:
    off = switches(context)
    for source, script in context.own.items():
        for name, start, end in (
            script.definitions if _may_have_callbacks(module_of(source)) else ()
        ):
            if define := off.get(method := name.rpartition(".")[2]):
                # The game's own event handlers ask only whether to log.
                conditions = conditions_in(context.text(source).data[start:end])
                if any(b"__LOG_" not in condition for condition in conditions):
                    is_defined = define in context.mod.index(DEFINE).ids and source.is_own
                    fix = Fix(((Address(DEFINE, define, VALUE), "1"),)) if is_defined else None
                    values = {"method": method, "define": define}
                    yield context.flag(SWITCHED_OFF, source, start, method, fix, **values)


def _may_have_callbacks(module: str) -> bool:
    return module.lower().endswith(CALLBACK_MODULES)
