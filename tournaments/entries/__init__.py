"""One player's place in an event: entering, leaving, clashes, chips and reminders."""
