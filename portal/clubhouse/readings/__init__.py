"""What a club's pages show, read from the database."""
