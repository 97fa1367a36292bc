"""`make bench-evening`: what seated players feel while crowds come and go."""
