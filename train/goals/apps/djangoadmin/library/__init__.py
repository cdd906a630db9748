"""The catalogue, members and loans of a lending library."""
