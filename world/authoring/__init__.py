"""Loading, checking and writing seeds."""
