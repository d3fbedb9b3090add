"""W3C schemas, which mods with their own XML parser use in place of XDR."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from parsers.errors import ParseError
from parsers.xml.document import Element, XmlDocument

_LOCATION = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"


class _NothingElse(etree.Resolver):
    """A schema may name other files or addresses to include. None is ever opened."""

    def resolve(self, system_url: str | None, public_id: str | None, context: Any) -> Any:
        return self.resolve_string("<refused/>", context)


def xsd_name(document: XmlDocument) -> str | None:
    return document.root.get(_LOCATION, "").strip().replace("\\", "/") or None


def read_xsd(data: bytes) -> etree.XMLSchema:
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    parser.resolvers.add(_NothingElse())
    try:
        return etree.XMLSchema(etree.fromstring(data, parser))
    except (etree.XMLSyntaxError, etree.XMLSchemaParseError) as error:
        raise ParseError(f"the schema cannot be used: {error}", line=1) from error


def violations(schema: etree.XMLSchema, document: XmlDocument) -> Iterator[tuple[Element, str]]:
    schema.validate(document.root)
    for fault in list(schema.error_log):
        # By path, since libxml2's line numbers fail in long files.
        found = document.root.xpath(fault.path) if fault.path else []
        yield found[0] if found else document.root, re.sub(r"^Element '[^']*': ", "", fault.message)
