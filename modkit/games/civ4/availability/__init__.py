"""Who can get what in a mod, what that takes, and why nobody can get the rest."""
