"""Texts that lack their key or a language, or that cover each other."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise, repeat

from modkit.base.errors import Place
from modkit.base.grouping import grouped_by
from modkit.base.words import counted, listed
from modkit.checks.xml.element_findings import ElementPlace, flag, place_of, spelling_fix
from modkit.checks.xml.queries import of_entries
from modkit.games.civ4.checks.catalogue import Civ4Catalogue, Stock, TableSlice
from modkit.games.civ4.data.assets import relative_path
from modkit.games.civ4.data.entries import entry_elements, id_field_for, written_id
from modkit.games.civ4.data.indexing import entry_element
from modkit.model.findings import Finding, note, warning
from modkit.xml.entries import XmlFile, XmlOrigin
from modkit.xml.index import packed, unpacked
from modkit.xml.layers import Owner
from parsers.xml.document import Element, children_of, tag_of, text_of
from parsers.xml.slices import EntrySearch
from schemas.civ4.tables import LANGUAGES, TEXT

KEYLESS = warning(
    "entry-without-type",
    "This text has no <Tag>. Depending on the DLL, its key is its first element or nothing.",
    "{advice}",
)
FEW_LANGUAGES = note(
    "missing-languages",
    "One of the five languages is missing from {count} here. The game picks by position, so it "
    "shows a blank or another language.",
    "Write English, French, German, Italian and Spanish, in that order.",
)
KEY_TWICE = warning(
    "text-key-repeated",
    "{value} is also given at line {line} of this file, in other words. One of the two is never "
    "shown.",
    "Give one of them another key, or remove it.",
)
HIDES_THE_GAMES = warning(
    "text-file-hides",
    "This file has the name of one of the game's, and so hides that whole. The mod loses {count} "
    "with it: {keys}.",
    "Give the file a name of its own.",
)
_MOST_DROPPED = 4
"""Mods that copy one of the game's files drop a few of its texts."""


def findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    """Remembered until a text file changes, since telling which texts are in effect is slow."""
    data, games = mod.data, stock.text_files
    inputs = {data.layers: (data.fingerprint_of(data.sources(TEXT)), games, data.assets.family)}
    found = data.files.remember_each(TEXT, inputs, lambda _: [[*_findings(mod, stock)]])
    return iter(found[data.layers])


def _findings(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    own = {source: parts for source, parts in mod.files(TEXT).items() if source.is_own}
    keyless = (fault for part in chain(*own.values()) for _, fault in part.digest.faults)
    asked: dict[TableSlice, tuple[int, int]] = {}
    for parts in () if mod.data.assets.family.picks_language_by_name else own.values():
        if lacking := [(part, number) for part in parts for number in _lacking(mod, part)]:
            part, number = lacking[0]
            asked[part] = number, len(lacking)
    few = mod.ask(_few_languages, asked)
    return chain(keyless, few, _repeated_keys(mod), _hiding_files(mod, stock))


def keys_by_file(game: Civ4Catalogue) -> dict[str, str]:
    owners = game.index(TEXT).owners
    return {relative_path(source).lower(): packed(keys) for source, keys in owners.items()}


def _hiding_files(mod: Civ4Catalogue, stock: Stock) -> Iterator[Finding]:
    owners = mod.index(TEXT).owners
    for source in (source for source in owners if source.is_own):
        hidden = set(unpacked(stock.text_files.get(path := relative_path(source).lower(), "")))
        lost = hidden - {""}
        for other in (source, *owners) if hidden else ():
            if other.layer.owner is not Owner.GAME and 2 * len(lost) > len(hidden):
                lost = lost.difference(owners[other])
        # A file with no texts at all is there to hide the game's.
        if len(lost) > max(_MOST_DROPPED, len(hidden) // 2) and owners[source]:
            words = {"count": counted(len(lost), "text"), "keys": listed(sorted(lost))}
            yield HIDES_THE_GAMES.at(Place(source.path, 1), subject=path, **words)


def _repeated_keys(mod: Civ4Catalogue) -> Iterator[Finding]:
    asked = {}
    for source, digest in mod.digests(TEXT):
        if source.is_own and digest.has_repeated_keys:
            counts = Counter(mod.index(TEXT).owners[source])
            for part in mod.files(TEXT)[source]:
                ids = part.digest.written.ids()
                if keys := sorted({key for key in ids if key and counts[key] > 1}):
                    asked[part] = EntrySearch(TEXT, len(ids), keys), keys
    wordings = mod.ask(_wordings, asked, of_entries)

    def explained() -> Iterator[Finding]:
        for same in grouped_by(wordings, lambda found: (found[0].place.file, found[1])).values():
            for (earlier, key, words), (at, _, later_words) in pairwise(same):
                if words != later_words:
                    yield flag(KEY_TWICE, at, key, value=key, line=earlier.place.line)

    return explained()


def _wordings(file: XmlFile, _: int, keys: Sequence[str]) -> list[tuple[ElementPlace, str, str]]:
    """The place, key and first language of some texts."""
    found, wanted = [], set(keys)
    for text in entry_elements(TEXT, file.document.root):
        if (key := written_id(TEXT, text)) in wanted:
            language = next(islice(children_of(text), 1, None), text)
            words = text_of(next(children_of(language), language))
            holder = XmlOrigin(file, text).part(id_field_for(TEXT))
            found.append((place_of(holder, of_value=True), key, " ".join(words.split())))
    return found


def without_keys(texts: Mapping[int, XmlOrigin]) -> tuple[tuple[int, Finding], ...]:
    found = []
    for number, (file, text) in texts.items():
        for field in islice(children_of(text), 1):
            first = XmlOrigin(file, field)
            hint, fix = spelling_fix(first, [id_field_for(TEXT)], of_tag=True)
            subject = f"{relative_path(file.source)}/{text_of(field)[:60]}"
            advice = hint or "Give it one."
            found.append((number, flag(KEYLESS, first, subject, fix, advice=advice)))
    return tuple(found)


def with_few_languages(texts: Sequence[Element]) -> tuple[int, ...]:
    return tuple(number for number, text in enumerate(texts) if not _has_all_languages(text))


def _has_all_languages(text: Element) -> bool:
    # The first way is quicker, and the second sees past comments and namespaces.
    return tuple([child.tag for child in text[1:6]]) == LANGUAGES or (
        tuple(map(tag_of, islice(children_of(text), 1, 6))) == LANGUAGES
    )


def _lacking(mod: Civ4Catalogue, part: TableSlice) -> list[int]:
    """Of the texts with too few languages, those that are in effect."""
    overrides = mod.overrides(part) if part.digest.few_languages else {}
    return [number for number in part.digest.few_languages if number not in overrides]


def _few_languages(file: XmlFile, number: int, count: int) -> list[Finding]:
    first = entry_element(file, TEXT, number)
    found = flag(FEW_LANGUAGES, first, relative_path(file.source), count=counted(count, "text"))
    written = chain(map(tag_of, islice(children_of(first.element), 1, None)), repeat(""))
    missing = (wanted for wanted, tag in zip(LANGUAGES, written, strict=False) if tag != wanted)
    return [found.about(found.entry, next(missing))]
