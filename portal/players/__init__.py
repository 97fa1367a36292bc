"""People as others and staff see them. This app may look into every other."""
