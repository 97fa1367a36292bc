"""From the file that a secretary keeps, to names and addresses. Nothing here stores anything."""
