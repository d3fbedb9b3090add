"""The schema that each data file names, in a form that a query can take."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from modkit.base.errors import ModkitError
from modkit.games.civ4.data.tables import Civ4Data
from modkit.xml.layers import LayerFile
from parsers.civ4.xdr import Declaration, read_schema, schema_name
from parsers.civ4.xsd import xsd_name
from parsers.errors import ParseError
from parsers.xml.document import bare_root
from schemas.civ4.editions import COLONIZATION


@dataclass(frozen=True)
class SchemaFile:
    """The XDR or XSD schema that a data file is validated against."""

    name: str = ""
    """As the data file has it. Nothing if that names none which the game enforces."""
    is_xsd: bool = False
    path: Path | None = None
    """None if it is in no layer."""
    fingerprint: str = ""
    data: bytes = field(default=b"", repr=False, compare=False)

    def declarations(self) -> dict[str, Declaration]:
        return _declarations(self.data) if self.data and not self.is_xsd else {}


@lru_cache(maxsize=32)
def _declarations(data: bytes) -> dict[str, Declaration]:
    with suppress(ParseError):  # It has a finding of its own.
        return read_schema(data)
    return {}


def schema_of(data: Civ4Data, source: LayerFile) -> SchemaFile:
    with suppress(ModkitError):
        xsd, xdr = data.files.parsed(source.path, _names_in, hold=False)
        if name := xsd or (data.assets.family.enforces_xdr and xdr):
            schema = data.assets.beside(source, name)
            if schema is None:
                # Colonization's own files, which may well have it, are not read.
                return SchemaFile("" if data.edition is COLONIZATION else name)
            contents = data.files.require(schema.path)
            fingerprint = data.files.fingerprint(schema.path)
            return SchemaFile(name, bool(xsd), schema.path, fingerprint, contents)
    return SchemaFile()


def _names_in(data: bytes) -> tuple[str | None, str | None]:
    root = bare_root(data)
    return xsd_name(root), schema_name(root)
