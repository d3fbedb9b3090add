"""What a rule is, and how one is run. The rules themselves lie with their games."""
