"""Widgets, dialogs and colours that know nothing of a session."""
