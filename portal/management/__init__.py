"""What an operator runs, and how its failures are explained."""
