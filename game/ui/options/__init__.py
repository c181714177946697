"""The screens that both the title and the pause menu lead to: settings and help."""
