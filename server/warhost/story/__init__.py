"""News: quest givers turn the event log into sentences."""
