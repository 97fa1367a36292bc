"""The ledger of play chips."""
