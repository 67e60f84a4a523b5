"""Walls and gates: bodies that stand on walkable ground, and close it while they live."""
