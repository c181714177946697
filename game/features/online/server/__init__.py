"""The server. Only `listening` touches a socket or a clock."""
