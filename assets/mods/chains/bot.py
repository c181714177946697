"""A bot for chains. It tries every placement on a copy of the game, and looks at what is left."""

from game.api import Game, Placement

from .groups import groups, stack


def chainer(game: Game) -> Placement:
    before = game.stats

    def worth(placement: Placement) -> float:
        with game.clone() as trial:
            trial.place(placement)
            after, height, cells = trial.stats, len(trial.rows()), stack()
            if trial.over:
                return -1000
        # While there is room it saves its groups up, in the hope of a chain.
        popping = (after.lines - before.lines) * (20 if height > 7 else -4)
        tidiness = sum(len(group) ** 2 for group in groups(cells)) - sum(y for _, y in cells) / 3
        return 60 * (after.attack - before.attack) + popping + tidiness - max(0, height - 8) ** 3

    return max(game.placements(), key=worth)
