"""Which modules and functions nothing seems to use. A fault in those does the player no harm."""

from collections.abc import Collection
from functools import cached_property

from modkit.games.civ4.data.scripts import Scripts, module_of
from modkit.xml.layers import LayerFile
from parsers.python.script import Script
from schemas.civ4.scripts import EVENT_MODULE

_CALLED_BY_THE_GAME = ("entrypoints", "pitboss")


class Usage:
    """It goes by names alone, and so errs towards calling a thing used."""

    def __init__(self, scripts: Scripts, event_functions: Collection[str]) -> None:
        self._scripts, self._event_functions = scripts, event_functions

    def why_unused(self, source: LayerFile, function: str) -> str:
        """Empty if it is used, or if that cannot be told."""
        # With none of the mod's scripts in use, its author is still to hook them in.
        if not self._scripts.has_the_games or self._loaded.keys().isdisjoint(self._scripts.own):
            return ""
        if source not in self._loaded:
            return "Nothing seems to import this module."
        name = function.rpartition(".")[2]
        is_called_by_name = self._is_start(source) and module_of(source) != EVENT_MODULE
        if not name or name.startswith("__") or name in self._words or is_called_by_name:
            return ""
        return f"Nothing seems to call {name}."

    def _is_start(self, source: LayerFile) -> bool:
        """Whether the game, or a mod's DLL, may load it without an import."""
        name = module_of(source).lower()
        folders = {part.lower() for part in source.path.relative_to(source.layer.mod_folder).parts}
        original = self._scripts.of_the_game.get(name, source)
        return (
            "python" not in folders
            or "modules" in folders
            or original.path.parent.name.lower() in _CALLED_BY_THE_GAME
            or source.path.parent.name.lower() in _CALLED_BY_THE_GAME
            or (name.startswith("cv") and name.endswith("interface"))
        )

    @cached_property
    def _loaded(self) -> dict[LayerFile, Script]:
        scripts = self._scripts
        read = dict(scripts.read([*scripts.own, *scripts.inherited]))
        by_name: dict[str, list[LayerFile]] = {}
        for source in read:
            by_name.setdefault(module_of(source).lower(), []).append(source)
        configured = {word.lower() for word in scripts.configuration.words}
        waiting = [s for s in read if self._is_start(s) or module_of(s).lower() in configured]
        loaded: dict[LayerFile, Script] = {}
        while waiting:
            if (source := waiting.pop()) not in loaded:
                loaded[source] = script = read[source]
                named = " ".join([script.quoted_words, *(i.module for i in script.imports)])
                named += " " + " ".join(i.name for i in script.imports)  # From a package.
                waiting += (s for word in named.lower().split() for s in by_name.get(word, ()))
        return loaded

    @cached_property
    def _words(self) -> set[str]:
        words = (f"{script.used_words} {script.quoted_words}" for script in self._loaded.values())
        return {
            *" ".join(words).split(),
            *self._event_functions,
            *self._scripts.configuration.words,
        }
