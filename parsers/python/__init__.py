"""Python 2.4, the language of Civilization IV's scripts. It is read, and never run."""
