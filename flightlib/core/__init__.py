"""What all games share. It knows no game and draws nothing.

This package is internal: import its public names from `flightlib`.
"""
