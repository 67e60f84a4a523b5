"""Squads: how they march, and the plays they run when they meet an enemy."""
