from hypothesis import given, settings
from hypothesis import strategies as st

from modkit.checks.xml.spelling import SpellChecker, is_typo, suggest


@st.composite
def names_and_a_typo(draw):
    names = draw(st.lists(st.text("ABa_1", min_size=1, max_size=14), min_size=1, unique=True))
    name = draw(st.sampled_from(names))
    at, letter = draw(st.integers(0, len(name))), draw(st.sampled_from("ABb_2"))
    start, rest = name[:at], name[at:]
    typos = (letter + rest, rest[1:], letter + rest[1:], rest[:2][::-1] + rest[2:])
    written = start + draw(st.sampled_from(typos))
    return [name for name in names if name != written], written


@settings(max_examples=400)
@given(names_and_a_typo())
def test_a_lexicon_answers_as_comparing_with_every_name_does(case):
    names, written = case
    near_match = SpellChecker(names).near_match(written)
    assert near_match.is_typo == is_typo(written, names)
    assert near_match.suggestion == suggest(written, names)
