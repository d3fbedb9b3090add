"""Edit Civilization II, Civilization IV and Old World data, and see what a change does.

The names below are the public API, with `modkit.api.results` and `modkit.api.plugins`. Every other
submodule is internal and may change.
"""

# Nothing is imported here. `python -m modkit` runs this while the current folder, which may be
# a stranger's mod, is still first on the path; and most commands need little of the API.
__version__ = "0.2.0"
__all__ = ["ModkitError", "Project", "backups", "new", "open", "restore"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from modkit.api.folders import backups, new, restore
    from modkit.api.project import Project, open
    from modkit.base.errors import ModkitError
else:
    _HOMES = {"ModkitError": "base.errors", "Project": "api.project", "open": "api.project"}

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'modkit' has no attribute {name!r}")
        # Not `import_module`, which would bury a failed import under importlib's own frames.
        home = __import__(f"modkit.{_HOMES.get(name, 'api.folders')}", fromlist=[name])
        return getattr(home, name)

    def __dir__():
        return sorted({*globals(), *__all__})
