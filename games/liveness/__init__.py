"""The portal's own clock, and which processes and workers are alive."""
