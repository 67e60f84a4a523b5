"""Hooks: on an event, when a condition holds, apply some deeds."""
