"""The network edge: the game socket, the admin routes and the pages."""
