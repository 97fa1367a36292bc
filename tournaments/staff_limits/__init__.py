"""Which events staff may direct, and what they may not do even to those."""
