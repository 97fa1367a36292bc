"""A table as a pure value: the rules of the game, plus seats, readiness and clocks.

`reducer.apply` folds the log into a `TableState`, `clock.next_due` says what falls due
next, `autoplay` what the server then does, and `view` says who may see what.
All times are seconds of the portal's uptime.
"""
