"""The play table, for any game."""
