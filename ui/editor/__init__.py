"""The tabs and dialogs in which entries are edited."""
