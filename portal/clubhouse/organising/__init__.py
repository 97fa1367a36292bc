"""What organisers do with events and leagues: admin's own services, their limits, and the log."""
