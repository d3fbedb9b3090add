import pytest

from schemas.fields import FieldSpec, Unit, ValueType

NUMBER = FieldSpec("iCost", ValueType.INTEGER)
SWITCH = FieldSpec("bWonder", ValueType.BOOLEAN)
DECIMAL = FieldSpec("fScale", ValueType.DECIMAL)
LEVEL = FieldSpec(
    "level", ValueType.INTEGER, minimum=0, maximum=1, choices={"0": "Low", "1": "High"}
)


@pytest.mark.parametrize(
    ("spec", "typed", "stored"),
    [
        (NUMBER, " +007 ", "7"),
        (NUMBER, "-2147483648", "-2147483648"),
        (SWITCH, "True", "1"),
        (SWITCH, "no", "0"),
        (DECIMAL, "-.5", "-.5"),
        (LEVEL, "high", "1"),
    ],
)
def test_accepted(spec, typed, stored):
    assert spec.accept(typed) == stored


@pytest.mark.parametrize(
    ("spec", "typed", "reason"),
    [
        (NUMBER, "1.5", "whole number"),
        (NUMBER, "1_000", "whole number"),
        (NUMBER, "١٢", "whole number"),
        (NUMBER, "", "whole number"),
        (NUMBER, "2147483648", "to 2,147,483,647"),
        (SWITCH, "2", "0 or 1"),
        (DECIMAL, "1,5", "such as 1.5"),
        (DECIMAL, "nan", "such as 1.5"),
        (LEVEL, "2", r"takes 0 \(Low\), 1 \(High\)"),
        (FieldSpec("Name"), "a\x00b", "U\\+0000"),
        (FieldSpec("Rows", ValueType.GROUP), "1", "holds other fields"),
        (FieldSpec("x", locked="it is derived"), "1", "it is derived"),
    ],
)
def test_refused_with_the_reason(spec, typed, reason):
    with pytest.raises(ValueError, match=reason):
        spec.accept(typed)


def test_a_unit_shows_the_real_amount():
    assert Unit("{key} a turn", 10).describe("-15", "Iron") == "= -1.5 Iron a turn"
    assert Unit("years", 12).describe("125") == "= 10.42 years"
