"""The types of the API's results, which are also what the commands print with `--json`.

Each is a plain dictionary. Values from the game's files are text, as they are written there.
"""

from typing import Any, Literal, NotRequired, TypedDict

Summary = dict[str, Any]
"""`game`, `path`, `kind`, and more keys that depend on the game and on the sort of file."""
Row = dict[str, Any]
"""An entry's `id`, its in-game `name`, and a key for each field."""
Inputs = dict[str, Any]
"""The value of each of a rule's inputs, by its name."""


# Reading


class Origin(TypedDict):
    """Where a value is written. All is null for one that no file has."""

    file: str | None
    line: int | None
    offset: int | None
    """In bytes, in a file that has no lines."""
    layer: str | None
    """The name of the game or mod that the file belongs to."""


class Layer(TypedDict):
    """What the game, or one mod, says about a value."""

    layer: str
    file: str
    line: int | None
    value: Any
    role: str
    """`original`, `identical copy`, or `override` for the only one that changes the value. Of
    several that change it, the last is the `winner` and each other a `loser`."""
    hidden: bool
    """A later layer's file takes the place of this one."""
    in_effect: bool


class Value(Origin):
    """A value in effect, and where it comes from."""

    kind: str
    entry: str
    name: str | None
    """The entry's name in the game."""
    field: str | None
    value: Any
    """Text, a list, or a dictionary by key. Null if the entry omits the field."""
    label: str | None
    """What the value stands for, in a field with a few choices."""
    meaning: str | None
    """What a special value does, such as a cost of -1."""
    default: str | None
    """What the game assumes if the field is omitted."""
    baseline_value: Any
    """The unmodded game's value, or a saved game's as it is on disk."""
    title: str | None
    """What the form calls the field."""
    help: str | None
    unit: str | None
    special: dict[str, str]
    """Each value that is no amount, with its meaning. `<0` stands for any negative number."""
    row_names: dict[str, list[str]]
    """By its tag, for each list here whose rows go by position: what they stand for."""
    layers: list[Layer]


class Reference(Origin):
    """A field that names an entry, or a place where a script looks it up."""

    kind: str
    """`Script` for a script."""
    entry: str
    """Of a script, the module."""
    field: str
    """Of a script, the function, if it is in one."""


class Mention(TypedDict):
    """A line of a script, scenario or other file that spells an identifier."""

    file: str
    line: int | None
    field: NotRequired[str]
    """Only where it is known to be a use, as in a scenario or in the art."""


class References(TypedDict):
    """All that uses an entry."""

    references: list[Reference]
    mentions: list[Mention]


class CardSection(TypedDict):
    """A part of an entry's card. Its title may be empty."""

    title: str
    lines: list[str]


class Explanation(TypedDict):
    """An entry as the player meets it."""

    kind: str
    entry: str
    name: str
    lines: list[str]
    """Its effects in the game's words. Where there are no such words, the values that are set."""
    needs: list[str]
    """Identifiers, here and in the next two. `sections` says which are alternatives."""
    unlocks: list[str]
    upgrades: list[str]
    reachable: bool | None
    """Whether some player can get it. Null if that is not known, or it is no such thing."""
    reasons: list[str]
    """Why not."""
    sections: list[CardSection]
    """The whole card, as the window shows it."""


class Match(TypedDict):
    """A value or a comment that holds the text searched for."""

    kind: str | None
    entry: str | None
    field: str | None
    text: str
    """A long one is cut around the match."""
    comment: bool
    file: str
    line: int | None
    layer: str


class TagMatch(TypedDict):
    """A tag whose name holds the text searched for: its declaration, or a table's first use."""

    tag: str
    kind: str | None
    """None for its declaration in a schema."""
    file: str
    line: int | None
    layer: str


class Search(TypedDict):
    """The matches, with a warning for each file that could not be searched."""

    matches: list[Match]
    tags: list[TagMatch]
    warnings: list[str]


class Text(TypedDict):
    """One of an entry's in-game texts, in one language."""

    field: str
    key: str
    language: str
    text: str
    gender: str
    plural: str
    state: str | None
    """`missing`, `untranslated`, `outdated`, or null if nothing is left to do."""


class MissingText(Origin):
    """A text that a language lacks, or has not kept up to date."""

    key: str
    language: str
    state: str
    """`missing`; `untranslated` if it repeats the mod's English; `outdated` if it is still the
    game's, although the mod has reworded the English."""
    original: str
    """The text in the first language."""


# Checking


class Finding(TypedDict):
    """A mistake in a file, or something worth a look."""

    key: str
    severity: Literal["error", "warning", "note"]
    file: str
    line: int | None
    column: int | None
    offset: int | None
    entry: str | None
    field: str | None
    message: str
    fix: str | None
    """How to mend it."""
    fixable: bool
    """Whether `check` can mend it by itself."""
    source: NotRequired[str | None]
    """The text of its line."""


class Check(TypedDict):
    """The findings, the worst first."""

    findings: list[Finding]
    hidden: int
    """How many more there are with `--all`."""
    accepted: int
    """How many the baseline left out."""
    fixed: list[Finding]
    warnings: list[str]


# Previews


class Rule(TypedDict):
    """A rule that can be previewed, with the defaults of its inputs."""

    name: str
    topic: str
    title: str
    inputs: Inputs


class Read(Origin):
    """A value that a step read from the data."""

    entry: str
    field: str
    value: str


class Code(TypedDict):
    """A line of a mod's C++."""

    file: str
    line: int | None
    text: str


class Step(TypedDict):
    """One step on the way to a rule's result."""

    text: str
    value: int | str | None
    inputs: list[Read]
    code: Code | None
    """The line that did this, if the formula is the mod's own."""


class Assumption(TypedDict):
    """Some of the game's state that no input gave. The input `assume.NAME` sets it."""

    name: str
    value: int | str


class Series(TypedDict):
    """One line of a chart."""

    name: str
    points: list[list[Any]]
    """Pairs of x and y."""


class Chart(TypedDict):
    """A rule's chart, with the labels of its axes."""

    x: str
    y: str
    series: list[Series]


class Outcome(TypedDict):
    """What a rule gives."""

    result: Any
    """Null if there is none."""
    no_result: str | None
    """Why there is none."""
    headline: str
    """The result in a few words."""
    details: dict[str, str]


class Baseline(Outcome):
    """What a rule gives for the unmodded game, or for a saved game as it is on disk."""

    label: str


class Headline(TypedDict):
    """A result, and the same in a few words."""

    result: Any
    headline: str


class Cell(Headline):
    """One result of many, beside the baseline's."""

    differs: bool
    baseline: Headline


class Axis(TypedDict):
    """An input that a grid varies."""

    input: str
    values: list[Any]
    labels: list[str]


class Grid(TypedDict):
    """A rule's results over one or two inputs. The first axis gives the rows."""

    axes: list[Axis]
    cells: list[list[Cell]]


class SaveCell(Cell):
    """What a rule gives for a saved game, or for one of its players or cities."""

    title: str
    notes: list[str]


class SaveRow(TypedDict):
    """A saved game, or one of its players or cities, under the mod's rules."""

    id: str
    name: str
    owner: str | None
    facts: dict[str, Any]
    """What the save itself says."""
    columns: dict[str, SaveCell]
    """By rule. The rule that is previewed is under `preview`."""


class Save(TypedDict):
    """A saved game under the mod's rules."""

    path: str
    game: SaveRow
    players: list[SaveRow]
    cities: list[SaveRow]
    player: NotRequired[str | None]
    """Whom the preview is about."""
    city: NotRequired[str | None]
    conditions: NotRequired[Inputs]
    """The inputs that came from the save."""


class SavePreview(TypedDict):
    """A mod tried on a saved game."""

    save: Save
    notes: list[str]


class Preview(Outcome):
    """A rule's result and the steps to it."""

    rule: str
    title: str
    inputs: Inputs
    formula: str
    """`stock` if the mod leaves the game's formula as it is, `mod` if the formula was read from the
    mod's C++, and `unknown` for the game's formula in a mod with a DLL but no source."""
    assumed: list[Assumption]
    steps: list[Step]
    notes: list[str]
    chart: Chart | None
    baseline: Baseline
    grid: NotRequired[Grid]
    save: NotRequired[Save]


class Turn(TypedDict):
    """A turn and its date. The optional keys are Civilization II's."""

    turn: int
    date_label: str
    shown_as: NotRequired[str]
    """The date in the scenario's own words."""
    oedo_year: NotRequired[bool]
    events: NotRequired[list[str]]


class Calendar(TypedDict):
    """Turns and their dates."""

    turns: list[Turn]
    notes: list[str]
    findings: list[Finding]
    files: NotRequired[list[str]]
    """The CSV file, if one was written."""


# Solving


class CalendarSolution(TypedDict):
    """The numbers for a scenario's calendar."""

    result: dict[str, Any] | None
    """Each field's value, with `first_date`, `last_date` and `turns`. Null if none will do."""
    reasons: list[str]
    """Why none will do."""
    nearest: dict[str, Any] | None
    warnings: list[str]


class Range(TypedDict):
    """Whole numbers from `low` to `high`, and why they end there."""

    low: int
    high: int
    low_end: str
    high_end: str
    """`miss` if the next value gives another result, `limit` if the field can hold no more, or
    `overflow` if the game's arithmetic cannot. The same goes for `low_end`."""


class Choice(TypedDict):
    """The values of a field that give one result."""

    gives: str
    value: int
    """The one that changes the field least."""
    ranges: list[Range]
    text: str


class Current(TypedDict):
    """A field's value before solving, and the result that it gives."""

    value: int
    gives: str


class FieldSolution(TypedDict):
    """The values of a field that make a rule give a result."""

    rule: str
    inputs: Inputs
    entry: str
    field: str
    part: str | None
    target: str
    unit: str | None
    """Null unless the preview shows another, as with odds in thousandths."""
    current: Current
    result: Choice | None
    nearest: list[Choice]
    """Without a result: the closest on each side of the target."""
    notes: list[str]
    applied: NotRequired[int]
    warnings: NotRequired[list[str]]


class Designer(TypedDict):
    """Something that `design` can work out, with the defaults of its inputs."""

    name: str
    about: str
    inputs: Inputs


class DesignTable(TypedDict):
    """A part of a design, for people to read."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    stressed: int | None
    """The column with the new values, counted from 0."""


class Design(TypedDict):
    """Many values worked out together, such as a game speed."""

    headline: str
    result: dict[str, Any]
    tables: list[DesignTable]
    notes: list[str]
    warnings: NotRequired[list[str]]


# Comparing


class Change(TypedDict):
    """One thing that differs between two versions. Null stands for what does not exist."""

    entry: str
    field: str
    """Empty for an entry that was added, removed, moved or renamed."""
    old: str | None
    new: str | None
    """The text in the file. For a move, a position from 1; for a whole entry, its identifier."""
    text: str


class SaveRisk(TypedDict):
    """What the changes to one table do to games that were saved before them."""

    kind: str
    entries: list[str]
    verified: bool
    """It follows from the layout of the stock game's saves. It was not tried in the game."""
    text: str


class Diff(TypedDict):
    """What differs between two versions. The optional keys are for mods."""

    changes: list[Change]
    other_files: NotRequired[dict[str, str]]
    """Each script, picture or other file without entries: `added`, `changed` or `deleted`."""
    saves: NotRequired[list[SaveRisk]]
    warnings: NotRequired[list[str]]


class Effect(TypedDict):
    """One thing that plays differently, with the changes that cause it."""

    text: str
    topic: str
    rule: str
    inputs: Inputs
    """With these, the rule's preview shows it."""
    old: str
    new: str
    causes: list[Change]


class Effects(Diff):
    """What differs between two versions of a mod, and what that does in play."""

    effects: list[Effect]
    caveats: list[str]


class Counts(TypedDict):
    """How much a report tells of."""

    changes: int
    effects: int
    saves: int
    findings: int


class Report(TypedDict):
    """A web page that has been written."""

    files: list[str]
    counts: Counts
    warnings: list[str]


class Conflict(TypedDict):
    """Something that both the mod and upstream changed, each in its own way."""

    entry: str
    field: str
    """A path; empty for a whole entry or file; `(identifier)` for a rename; `(position)` for a
    moved entry; `(place)` for a moved file; or `line 12` in a script."""
    file: str
    original: str | None
    mine: str | None
    theirs: str | None
    kept: Literal["mine", "theirs"] | None
    """Null if it is not settled, in which case nothing was merged."""


class Merge(TypedDict):
    """What merging upstream's next version does."""

    conflicts: list[Conflict]
    incoming: list[Change]
    """The mod before, against after."""
    incoming_files: dict[str, str]
    """Each file that is `added`, `changed` or `deleted`."""
    saves: list[SaveRisk]
    new_findings: list[Finding]
    """Errors and warnings that the merge brings. Empty while a conflict is unsettled."""
    warnings: list[str]


# Files


class Export(TypedDict):
    """A table that has been written for a spreadsheet."""

    fields: list[str]
    entries: int
    files: list[str]
    warnings: list[str]


class ImportedCell(TypedDict):
    """A value that a spreadsheet or a bulk edit changed."""

    entry: str
    field: str
    old: str
    new: str


class Import(TypedDict):
    """The changes that a spreadsheet or a bulk edit made."""

    kind: str
    cells: list[ImportedCell]
    warnings: list[str]


class Backup(TypedDict):
    """Files as they were before one save."""

    number: int
    time: str
    reason: str
    files: list[str]


class Written(TypedDict):
    """What a command that edits prints, besides any result of its own."""

    files: list[str]
    changes: NotRequired[dict[str, str]]
    """With `--dry-run`: what would change, by file."""
    warnings: list[str]
