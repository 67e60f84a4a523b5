"""Measurements of Warhost, beside its peers where it has any."""
