"""Players that are programs. They see what a person sees, and play by pressing keys."""
