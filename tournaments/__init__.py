"""Events: entries, rounds and prizes, played at the tables of `games`."""
