"""A forward model of combat, and the scripts and searches that choose moves in it."""
