"""Tags for an event's tables and notices."""
