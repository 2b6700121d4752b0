"""Line mode on the server."""
