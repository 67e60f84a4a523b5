"""News and quests: what witnesses saw, what givers make of it, and what players do about it."""
