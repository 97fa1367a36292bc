"""Who belongs to a club. Tables and events ask here; its pages are in `portal.clubhouse`."""
