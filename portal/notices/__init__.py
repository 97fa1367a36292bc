"""What happened to a player while they looked elsewhere. It waits until they have read it."""
