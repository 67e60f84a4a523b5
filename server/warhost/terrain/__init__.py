"""The ground: map files, sight, paths and zones."""
