"""Edit Civilization II, Civilization IV and Old World data, and see what a change does.

The names below are the public API. Every submodule is internal and may change.
"""

import importlib
from typing import TYPE_CHECKING

from modkit.base.errors import ModkitError

__all__ = ["ModkitError", "Project", "backups", "new", "open", "restore"]

if TYPE_CHECKING:
    from modkit.api.project import Project, backups, new, open, restore
else:
    # Every command imports this package, and many need little of what the API does.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'modkit' has no attribute {name!r}")
        return getattr(importlib.import_module("modkit.api.project"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
