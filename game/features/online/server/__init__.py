"""The server. Only `listener` touches a socket or a clock."""
