"""The screens that both the home screen and the pause menu lead to: settings and help."""
