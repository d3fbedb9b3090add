"""Carrying a mod from one version of its upstream to the next."""
