"""What was opened lately, and how."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from modkit.base.errors import ModkitError
from modkit.storage import settings
from modkit.workspace.game import Request

_MOST = 10


def recent_requests() -> list[Request]:
    requests = []
    for stored in settings.recall("recent", []):
        with suppress(KeyError, TypeError):  # The file is the user's to edit, badly too.
            base = Path(stored["base"]) if stored["base"] else None
            mods = tuple(map(Path, stored["mods"]))
            requests.append(Request(Path(stored["path"]), base, mods, bool(stored["modules"])))
    return requests


def last_folder() -> Path | None:
    return next((request.path.parent for request in recent_requests()), None)


def remember_request(request: Request) -> None:
    others = [other for other in recent_requests() if other.path != request.path]
    with suppress(ModkitError):  # Not being able to remember is no reason not to open.
        settings.remember("recent", [_stored(each) for each in [request, *others][:_MOST]])


def _stored(request: Request) -> dict[str, Any]:
    return {
        "path": str(request.path),
        "base": str(request.base) if request.base else None,
        "mods": [str(mod) for mod in request.mods],
        "modules": request.modules,
    }
