"""Whoever can take a seat. To add a player, write its class and name it in `cast.py`."""
