"""Worlds at rest."""
