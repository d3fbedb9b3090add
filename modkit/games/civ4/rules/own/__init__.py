"""For each rule, which of a mod's functions to call and in what game. None knows a formula."""
