"""Live tables. Importing this package loads no Django, so `games.scala40` runs alone."""
