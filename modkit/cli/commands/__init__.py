"""One module for each command, imported only when that command is run.

Each has `declare(parser)` for its flags, `run(arguments)`, which calls the API and returns a
report, and `show(report)`, which yields its lines. With `has_failed(report)` it can exit with
status 1.
"""

SUMMARIES = {
    "inspect": "summarise a mod, save or map",
    "get": "show a value and where it comes from",
    "set": "change one value",
    "bulk": "set, add to or scale one field of many entries",
    "add": "add or clone an entry",
    "field": "declare a new tag, and write it into every entry",
    "remove": "remove an entry, a field or a list row",
    "explain": "show an entry as the player meets it",
    "search": "find text in values and comments",
    "refs": "list what uses an entry",
    "rename": "rename an entry and all its uses",
    "text": "show or edit in-game text, or list what a language lacks",
    "preview": "run a rule and show its steps",
    "calendar": "list turns and their dates",
    "check": "find mistakes",
    "diff": "compare two mods or saves, or a mod with the game",
    "merge": "bring in upstream's next version",
    "report": "write a web page of a mod's changes and their effects",
    "solve": "find the values that give a result, or the numbers for a calendar",
    "design": "work out a calendar or game speed, or add a civilization, leader or the like",
    "export": "write a table for a spreadsheet",
    "import": "apply the changed cells of a table",
    "new": "start an empty mod",
    "restore": "bring back a backup",
}
