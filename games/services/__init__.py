"""What people and the server do at tables. Everything that writes is here."""
