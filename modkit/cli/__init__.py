"""The command line. Each command makes a report, and prints it as lines or as JSON."""

import modkit.api  # noqa: F401  It says so plainly if a user's file hides one of our packages.
