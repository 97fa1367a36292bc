"""What a web process counts as it works. docs/operating.md says how to read it."""

from prometheus_client import Counter, Gauge, Histogram

MOVE_SECONDS = Histogram(
    "scala40_move_seconds",
    "From reading a move until it is stored and this process's players are told",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)
SOCKETS = Gauge("scala40_sockets", "Open sockets", ["who"])
JOBS = Gauge("scala40_queue_depth", "Jobs that are waiting or at work", ["queue"])
TURNED_AWAY = Counter("scala40_turned_away", "Those who found a queue or a limit full", ["queue"])
HEARD = Counter("scala40_messages_heard", "Messages that came from other processes")
