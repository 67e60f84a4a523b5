"""Factions: which squad goes where, judged from the influence maps."""
