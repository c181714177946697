"""How names, numbers and figures are written on screen."""
