"""A sitting at the game, apart from its window: settings in force, players, undo, results."""
