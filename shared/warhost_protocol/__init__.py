"""The game socket's messages and binary layout, shared by the server and its clients."""

VERSION = 1
