"""Civilization II's previews."""

from modkit.games.civ2.rules import calendar, turn_order

RULES = (
    calendar.game_length,
    calendar.date,
    calendar.schedule,
    calendar.revolution,
    calendar.spaceship,
    turn_order.order_of_play,
)
