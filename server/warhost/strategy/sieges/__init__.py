"""Walled sites: keeping them, manning them, and taking them by lanes."""
