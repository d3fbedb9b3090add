"""The triggers and actions of a scenario's events."""

EVERY_TURN = -1
TURN, INTERVAL, RANDOM = "TURN", "TURNINTERVAL", "RANDOMTURN"

# Each trigger, with the parameters that the game must find.
TRIGGER_PARAMETERS: dict[str, tuple[str, ...]] = {
    "UNITKILLED": ("unit", "attacker", "defender"),
    "CITYTAKEN": ("city", "attacker", "defender"),
    TURN: ("turn",),
    INTERVAL: ("interval",),
    "NEGOTIATION": ("talker", "talkertype", "listener", "listenertype"),
    "SCENARIOLOADED": (),
    RANDOM: ("denominator",),
    "NOSCHISM": ("defender",),
    "RECEIVEDTECHNOLOGY": ("receiver", "technology"),
    "ALPHACENTAURIARRIVAL": (),
    "BRIBEUNIT": (),
    "CHECKFLAG": (),
    "CITYDESTROYED": (),
    "CITYPRODUCTION": (),
}
# The first nine are every edition's, in the order of their bits in a save.
COMMON_TRIGGERS = tuple(TRIGGER_PARAMETERS)[:9]
TIMING_PARAMETERS = {TURN: "turn", INTERVAL: "interval", RANDOM: "denominator"}
# By kind, the parameters whose value is an entry's name.
NAMING_PARAMETERS = {
    "tribe": (
        *("attacker", "defender", "talker", "listener", "receiver"),
        *("owner", "who", "whom", "race", "builder"),
    ),
    "city": ("city", "homecity"),
    "unit_type": ("unit",),
}
# The game keeps this many lines of a message, and cuts a longer line into several.
MESSAGE_LINES, LINE_BYTES = 20, 254

# What an event without a message is called by.
ACTIONS = (
    "CHANGEMONEY",
    "CHANGETERRAIN",
    "CREATEUNIT",
    "DESTROYACIVILIZATION",
    "ENDGAME",
    "GIVETECHNOLOGY",
    "MAKEAGGRESSION",
    "MOVEUNIT",
    "PLAYCDTRACK",
    "PLAYWAVEFILE",
)
