"""Puzzles of one turn, found in bots' play and proved by the solver. docs/puzzles.md says how."""
