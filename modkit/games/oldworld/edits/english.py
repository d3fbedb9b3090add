"""The usual rules of English, for wording a new name. None of them holds for every word."""

import re

_ARTICLE_AN = re.compile(r"(?!uni|eu|one\b)[aeiou]|heir|hono|hour", re.IGNORECASE)
# What follows the noun itself: Shrine of Mars, Man-at-Arms, Treasury II, Scrub (Cut).
_AFTER_THE_NOUN = re.compile(r"[ -](of|at|in)[ -].*| [IVX]+$| \(.*\)$|$")
_PLURALS = (
    (r"(?<!Ro)(?<!Ger)(?<!Hu)(?<!Sha)(?<!Otto)(?<!Talis)(?<!Cai)([Mm])an$", r"\1en"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=[it])us$", "i"),
    (r"(ss|us|x|z|ch|sh)(?<!arch)$", r"\1es"),
    (r"\b(Her)o$", r"\1oes"),
    (r"(Wol|Thie|El|Dwar|Whar)f$", r"\1ves"),
    (r"(s|ese)$", r"\1"),
    (r"$", "s"),
)
_SINGULARS = ((r"men$", "man"), (r"ies$", "y"), (r"(?<![su])s$", ""))
_ADJECTIVES = (
    (r"(?<=an|al)(ism|ity)$", ""),
    (r"ism$", "ist"),
    (r"a$", "an"),
    (r"(i?um|i?us|y)$", "ian"),
    (r"[eo]$", "an"),
    (r"(?<=[^is])$", "ian"),
    *_SINGULARS,
)


def with_article(noun: str) -> str:
    return f"{'an' if _ARTICLE_AN.match(noun) else 'a'} {noun}"


def plural(name: str) -> str:
    noun = _AFTER_THE_NOUN.split(name, maxsplit=1)[0]
    return _by_first_rule(_PLURALS, noun) + name[len(noun) :]


def singular(name: str) -> str:
    return _by_first_rule(_SINGULARS, name)


def adjective(name: str) -> str:
    """Of a land, a people or a faith."""
    return _by_first_rule(_ADJECTIVES, name)


def _by_first_rule(rules: tuple[tuple[str, str], ...], word: str) -> str:
    results = (re.subn(ending, new, word, count=1) for ending, new in rules)
    return next((changed for changed, count in results if count), word)
