"""Factions that wage a war on what they have seen, and wildlife that moves."""
