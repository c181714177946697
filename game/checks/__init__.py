"""What `quadfall mod check` and `quadfall config check` look for."""
