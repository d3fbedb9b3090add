"""Widgets, dialogs and colours that the panels are made of."""
