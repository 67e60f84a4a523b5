"""A Python client for Warhost's game socket."""

from warhost_client.client import Client, DisconnectedError, join
from warhost_client.player import Player, RefusedError

__all__ = ["Client", "DisconnectedError", "Player", "RefusedError", "join"]
