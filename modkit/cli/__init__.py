"""The command line. Each command makes a report, and prints it as lines or as JSON."""
