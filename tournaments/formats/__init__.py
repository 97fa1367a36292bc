"""Seating, standings and prize splits, as pure functions that import no models."""
