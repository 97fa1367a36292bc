"""The judge of moves, behind the master, the coach and hints. It alone needs numpy.

Each way to end a turn is described by counting, and a small network fitted by self-play says what
everyone will pay from there. docs/solver-and-bots.md has the method.
"""

import os

# Before numpy loads. The matrices are so small that more threads would only spin beside the moves.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
