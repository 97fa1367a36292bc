"""What every app's admin builds on."""
