"""Benchmarks and fault runs. They report figures; pytest does not collect them."""

import signal
import sys

# So that being terminated still stops the servers that a run has started.
signal.signal(signal.SIGTERM, lambda *_: sys.exit("Terminated"))
