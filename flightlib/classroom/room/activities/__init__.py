"""What a class can do in a room. Each activity draws its own screens, and saves what it is sent."""
