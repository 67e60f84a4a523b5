"""Readers for map files."""
