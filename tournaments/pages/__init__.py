"""What players see of events: views, live fragments and the standings file."""
