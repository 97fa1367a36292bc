"""Who has a page of the portal in sight. Friends see it, and a phone then stays silent."""
