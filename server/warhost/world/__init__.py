"""Bodies and what happens to them: neighbours, movement, combat, spawns, influence, events."""
