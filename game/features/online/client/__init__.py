"""The client. Only `wire` touches a socket."""
