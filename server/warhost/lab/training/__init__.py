"""`warhost train`: armies, their fights in the live engine, and a network fitted to them."""
