"""What the games' data means: field types, references, units and help."""
