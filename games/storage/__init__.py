"""A table's log in the database, its cache, its listing columns and their audit."""
