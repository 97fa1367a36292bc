"""A club's pages, and what its organisers do there with events and leagues. It has no models."""
