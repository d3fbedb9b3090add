"""W3C schemas, which mods with their own XML parser use in place of XDR."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lxml import etree

from parsers.errors import ParseError
from parsers.xml.document import Element, XmlDocument, decode_xml, for_libxml2
from parsers.xml.guards import require_harmless

_LOCATION = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"


class _NoIncludes(etree.Resolver):
    """A resolver that opens none of the files or addresses that a schema includes."""

    def resolve(self, system_url: str | None, public_id: str | None, context: Any) -> Any:
        return self.resolve_string("<refused/>", context)


def xsd_name(document: XmlDocument) -> str | None:
    return document.root.get(_LOCATION, "").strip().replace("\\", "/") or None


def read_xsd(data: bytes) -> etree.XMLSchema:
    text = decode_xml(data)[0]
    require_harmless(text)
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, load_dtd=False, no_network=True
    )
    parser.resolvers.add(_NoIncludes())
    try:
        return etree.XMLSchema(etree.fromstring(for_libxml2(text), parser))
    except (etree.XMLSyntaxError, etree.XMLSchemaParseError) as error:
        raise ParseError(f"the schema cannot be used: {error}", line=1) from error


def violations(schema: etree.XMLSchema, document: XmlDocument) -> Iterator[tuple[Element, str]]:
    with suppress(etree.XMLSchemaValidateError):  # It gives up at an entity, and logs that.
        schema.validate(document.root)
    for fault in list(schema.error_log):
        # By path, since libxml2's line numbers fail in long files.
        yield _at(document.root, fault.path), re.sub(r"^Element '[^']*': ", "", fault.message)


def _at(root: Element, path: str | None) -> Element:
    with suppress(etree.XPathError, IndexError):  # The path may use a prefix, or be cut short.
        found: Element = root.xpath(path or ".")[0]
        return found
    return root
