"""Charts: their widget, their house style, and those that suit any game."""
