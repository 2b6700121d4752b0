"""Line mode: the whole game as text that only ever appends."""
