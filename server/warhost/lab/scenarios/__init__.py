"""Scenarios: small worlds with scripted players, and what is expected of them over many seeds."""
