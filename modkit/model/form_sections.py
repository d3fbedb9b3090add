"""An entry's fields under headings."""

from collections.abc import Mapping, Sequence

from modkit.base.grouping import grouped_by
from modkit.model.outline import Field
from schemas.form_sections import ORDER, OTHER, section_by_name

_LONGEST_PLAIN_FORM = 24


def in_sections(fields: Sequence[Field]) -> Mapping[str, Sequence[Field]]:
    """A short form is one section without a title. A mod's own tags come last."""
    if any(shown.spec.section for shown in fields):
        ordered = sorted(fields, key=lambda shown: (not shown.spec.section, shown.spec.order))
        return grouped_by(ordered, lambda shown: shown.spec.section or OTHER)
    if len(fields) > _LONGEST_PLAIN_FORM:
        found = grouped_by(fields, lambda shown: section_by_name(shown.spec.name))
        if len(found) > 2:
            return {title: found[title] for title in ORDER if title in found}
    return {"": fields}
