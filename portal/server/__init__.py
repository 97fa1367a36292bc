"""The running process: its way in, embedded worker, health, outages and memory."""
