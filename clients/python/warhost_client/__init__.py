"""A Python client for Warhost's game socket."""

from warhost_client.client import Client, RefusedError, join

__all__ = ["Client", "RefusedError", "join"]
