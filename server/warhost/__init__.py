"""Warhost: an MMO NPC behaviour server."""
