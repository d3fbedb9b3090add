"""The stock game's names, for when no RULES.TXT is at hand."""

COLOURS = ("red", "white", "green", "blue", "yellow", "cyan", "orange", "purple")
BARBARIAN_LEVELS = ("Villages only", "Roving bands", "Restless tribes", "Raging hordes")
DIFFICULTIES = ("Chieftain", "Warlord", "Prince", "King", "Emperor", "Deity")
GAME_MODES = ("Single player", "Hot seat", "E-mail", "Network", "Network", "Network", "Network")
