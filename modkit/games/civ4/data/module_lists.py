"""The MLF files, which say which module folders load, and in what order."""

import posixpath
from collections.abc import Iterator, Mapping

from modkit.base.errors import ModkitError
from modkit.checks.xml.element_findings import flag, spelling_fix
from modkit.model.findings import Finding, note, unreadable_file, warning
from modkit.storage.working_copy import WorkingCopy
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.layers import LayerFile
from parsers.xml.document import XmlDocument, child_named, text_of
from schemas.civ4.woc import MODULE_LIST
from schemas.fields import read_boolean

NO_CONFIGURATION = warning(
    "module-list-empty",
    "No <ConfigurationInfo> here is called '{value}', so none of these modules loads.",
    "{advice}",
)
NO_FOLDER = note(
    "module-folder-missing", "There is no XML file in a folder {value} here.", "{advice}"
)
NOT_LISTED = note(
    "module-not-listed",
    "The folder {folder} is not in this list, so the game skips it.",
    "Add a <Module> for it.",
)


class ModuleLists:
    """The module files that a mod's lists load, and the faults in those lists."""

    def __init__(self, files: WorkingCopy, present: Mapping[str, LayerFile]) -> None:
        """`present` has the files under `Modules`, by their lower-case path."""
        self.problems: list[Finding] = []
        self._files, self._present = files, present
        self._entered: set[str] = set()
        self.paths = list(dict.fromkeys(self._paths_in("modules", sorted(present))))
        """The files that load, in order."""

    def _paths_in(self, folder: str, paths: list[str]) -> Iterator[str]:
        if folder in self._entered:  # Lists that each name a folder twice would double the work.
            return
        self._entered.add(folder)
        source = self._present.get(f"{folder}/{MODULE_LIST}")
        if source is None:
            yield from paths
            return
        for name in self._listed(source, self._subfolders(folder, paths)):
            inner = f"{folder}/{name}"
            yield from self._paths_in(inner, [p for p in paths if p.startswith(f"{inner}/")])

    def _subfolders(self, folder: str, paths: list[str]) -> dict[str, str]:
        """Each one's spelling on disk, by its lower-case path from `folder`."""
        found, depth = {}, folder.count("/") + 1
        for path in paths:
            source = self._present[path]
            parts = source.path.parts[len(source.layer.folder.parts) + depth : -1]
            for end in range(1, len(parts) + 1):
                found["/".join(parts[:end]).lower()] = "/".join(parts[:end])
        return found

    def _listed(self, source: LayerFile, folders: dict[str, str]) -> Iterator[str]:
        configuration = self._configuration(source)
        if configuration is None:
            return
        file, named = configuration.file, set()
        for module in configuration.element.iterfind("{*}Modules/{*}Module"):
            directory = XmlOrigin(file, module).part("Directory")
            written = text_of(directory.element)
            name = posixpath.normpath(written.replace("\\", "/")).lower()
            named.add(name.partition("/")[0])
            if not read_boolean(text_of(child_named(module, "bLoad"))):
                continue
            if name in folders:
                yield name
            else:
                hint, fix = spelling_fix(directory, folders.values())
                advice = hint or "Remove it from the list."
                self.problems.append(
                    flag(NO_FOLDER, directory, written, fix, value=written, advice=advice)
                )
        self.problems += [
            flag(NOT_LISTED, configuration.part("Modules"), folder, folder=folder)
            for name, folder in folders.items()
            if "/" not in name and name not in named
        ]

    def _configuration(self, source: LayerFile) -> XmlOrigin | None:
        try:
            file = XmlFile(
                source, self._files.parsed(source.path, XmlDocument, self._files.code_page)
            )
        except ModkitError as error:
            self.problems.append(unreadable_file(source.path, error))
            return None
        root = file.document.root
        by_name = {text_of(child_named(e, "Type")): e for e in root.iter("{*}ConfigurationInfo")}
        default = XmlOrigin(file, root).part("DefaultConfiguration")
        name = text_of(default.element)
        if name in by_name:
            return XmlOrigin(file, by_name[name])
        if name != "NONE":
            hint, fix = spelling_fix(default, by_name) if name else ("", None)
            advice = hint or "Name one as the <DefaultConfiguration>."
            self.problems.append(
                flag(NO_CONFIGURATION, default, name, fix, value=name, advice=advice)
            )
        return None
