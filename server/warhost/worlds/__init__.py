"""Data only: the standard library and the bundled worlds."""
