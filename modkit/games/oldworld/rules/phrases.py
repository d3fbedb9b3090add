"""The effects of a change, as release notes would put them."""

from modkit.rules.phrases import EffectWording, Phrase

WORDING = EffectWording(
    {
        "culture_thresholds": Phrase(each="{label} needs {new}"),
        "culture_turns": Phrase("at {rate} culture a turn,", each="{label} takes {new}"),
        "culture_effects": Phrase(
            each="{label} is {new}",
            lines={
                "Victory points": "a city scores {new} VP",
                "Governor's XP a turn": "its governor gains {new} XP a turn",
                "Default project": "its default project is {new}",
                "Shortfall project": "its project in a shortfall is {new}",
                "(.*) a turn": "{label} for each citizen is {new} a turn",
            },
            absent="0",
        ),
        "victory_points": Phrase("a city scores {new}", is_derived=True),
        "culture_unlocks": Phrase(
            each="it {now} unlocks {new}",
            lines={
                "Units made obsolete": "it {now} makes {new} obsolete",
                "Projects, at this level only": "it {now} offers {new} at this level only",
            },
        ),
        "capture_turns": Phrase("capturing a city takes {new}"),
        "assimilation": Phrase("assimilating a city takes {new}"),
        "development": Phrase("for computer nations at the start,", each="{label} {new}"),
        "game_length": Phrase("the game lasts {new}"),
        "date": Phrase(onset="the dates change from turn {x}, which is {new}", is_derived=True),
    },
    {
        "level": "{} culture",
        "founder_level": "{} founder",
        "new_owner_level": "{} new owner",
        "development": "{} development",
        "speed": "{} turns",
    },
    named_settings=("level", "founder_level", "development"),
)
