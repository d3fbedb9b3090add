from modkit.model.address import Address
from modkit.model.form_sections import in_sections
from modkit.model.outline import Field
from schemas.fields import FieldSpec


def sections(tags):
    fields = [Field(Address("unit", "U", tag), (FieldSpec(tag),), "", None) for tag in tags]
    return {title: [f.spec.name for f in own] for title, own in in_sections(fields).items()}


def test_a_long_form_without_written_sections_is_sorted_by_its_tags():
    tags = ["zIconName", "zType", "iStrength", "TechPrereq"]
    others = [f"bThing{number}" for number in range(30)]
    assert [*sections(tags + others).items()] == [
        ("Identity", ["zType"]),
        ("Requirements", ["TechPrereq"]),
        ("Combat", ["iStrength"]),
        ("Other fields", others),
        ("Art and sound", ["zIconName"]),
    ]
    assert sections(tags) == {"": tags}
