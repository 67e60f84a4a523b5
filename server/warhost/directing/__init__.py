"""Commands from outside that reach across the tiers: whole characters, and an admin's edits."""
