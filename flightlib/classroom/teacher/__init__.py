"""A teacher's work outside the lesson: marking, pooling, exporting and printing."""
