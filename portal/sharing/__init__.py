"""What leaves the portal with a link: a calendar file, or a code for a phone's camera."""
