"""What passes between a client and the server."""
