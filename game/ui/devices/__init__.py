"""Keyboards and gamepads, reduced to named presses and releases."""
