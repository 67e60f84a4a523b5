"""Evolves a world's numbers toward a target, or breeds personalities, by playing a scenario."""
