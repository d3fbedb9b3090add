"""Edit Civilization II, Civilization IV and Old World data, and see what a change does.

The names below are the public API. Every submodule is internal and may change.
"""

from modkit.api import Project, backups, new, open, restore
from modkit.errors import ModkitError

__all__ = ["ModkitError", "Project", "backups", "new", "open", "restore"]
