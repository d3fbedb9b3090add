"""Variables that a function reads although nothing in it, or in its module, gives them a value."""

import keyword
import re
import string
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from parsers.python.blocks import Definition

# Python 2.4's own values, and those of the game. What is called or has a capital is not judged,
# since the game's executable exports hundreds of such names.
_BUILT_IN = """print exec true false abs all any apply basestring bool buffer callable chr
    classmethod cmp coerce compile complex delattr dict dir divmod enumerate eval execfile file
    filter float frozenset getattr globals hasattr hash hex id input int intern isinstance
    issubclass iter len list locals long map max min object oct open ord pow property range
    raw_input reduce reload repr reversed round set setattr slice sorted staticmethod str sum super
    tuple type unichr unicode vars xrange zip"""
_KNOWN = frozenset(word.encode() for word in (*keyword.kwlist, *_BUILT_IN.split()))
# No attribute, call, keyword argument or prefix of a string.
_READ = re.compile(rb'\.\s*+\w++|\b([a-z]\w*+)(?!\s*+(?:[("]|=(?!=)))')
_BINDING = re.compile(
    rb"\n\s*+(?:(?:def|class|except|import|from|global)\b[^\n]*+|(?:[^=\n]*+=(?!=)(?<![!<>]=))++)"
)
_WITHIN_A_LINE = re.compile(
    rb"\bfor\b[^\n]*?\bin\b|\blambda\b[^:\n]*+|\bimport\b[^\n]*+|[:;][\w \t,()]++=(?!=)"
)
_LOOP = re.compile(rb"for [^\n]*? in\b")
_WORD_BYTES = f"{string.ascii_letters}{string.digits}_".encode()
_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))
_WORDS_AND_SIGNS = bytes(b if b in _WORD_BYTES + b'.("' else ord(" ") for b in range(256))
_MOST = 100


def unbound_names(
    code: bytes, definitions: Sequence[Definition], global_words: Collection[bytes]
) -> Iterator[tuple[str, int]]:
    """Each with the offset of its first use. It errs towards calling one bound."""
    return islice(_unbound(code, definitions, {*_KNOWN, *global_words}), _MOST)


def _unbound(
    code: bytes, definitions: Sequence[Definition], known: set[bytes]
) -> Iterator[tuple[str, int]]:
    position = 0
    for _, start, end in definitions:
        if start < position or not code.startswith(b"def", start):
            continue
        body, position = b"\n" + code[start:end], end
        # A rough look at its words, in which an attribute or a call keeps its sign, clears most.
        words = body.translate(_WORDS_AND_SIGNS).replace(b".", b" .").replace(b"(", b"( ").split()
        names = {*words} - known - _bound(_BINDING, body) - _bound(_LOOP, body)
        names = {name for name in names if b"a" <= name < b"{" and name[-1:] not in b'("'}
        if names and (names := names - _bound(_WITHIN_A_LINE, body)):
            for use in _READ.finditer(body):
                if use[1] in names:
                    names.remove(use[1])
                    known.add(use[1])
                    yield use[1].decode(), start + use.start() - 1


def _bound(binding: re.Pattern[bytes], body: bytes) -> set[bytes]:
    return {*b" ".join(binding.findall(body)).translate(_WORDS).split()}
