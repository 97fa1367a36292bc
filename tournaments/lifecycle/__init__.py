"""An event from its series to its payout, by the clock or by its director."""
