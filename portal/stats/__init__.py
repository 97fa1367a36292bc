"""How each person plays: counted from finished matches' logs, and added up for their profile."""
