"""Working a formula out from a mod's own C++, in a made-up game that fits a rule's inputs."""
