"""An exact solver for one turn. docs/solver-and-bots.md explains why it is exact."""
