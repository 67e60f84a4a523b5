"""Worlds without a server: headless runs, and the founding of new ones."""
