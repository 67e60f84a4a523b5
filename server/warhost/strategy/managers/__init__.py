"""A faction's officers, each with one job."""
