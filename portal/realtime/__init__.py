"""How a committed change reaches sockets and workers. It knows no app."""
