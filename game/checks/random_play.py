"""Plays a board at random, in a way that reaches much of a mod."""

from game.components.board import Occupancy
from game.components.inputs import Edge, Paint, Pointer
from game.components.questions import Card
from game.ecs.streams import Stream
from game.engine.board.timeline import Timeline
from game.rules.ruleset import Rules


def press_at_random(timeline: Timeline, dice: Stream) -> list[Card]:
    """Queue one tick's keys, clicks and answer. Return the cards of any open question."""
    sim = timeline.sim
    rules = sim.one(Rules)
    actions = [*rules.actions, *(name for mod in sim.mods for name in mod.actions)]
    if actions and dice.randrange(5) == 0:
        action = dice.choice(actions)
        timeline.pending += [Edge(action, True), Edge(action, False)]
    if sim.has_pointer and dice.randrange(5) == 0:
        is_right = dice.randrange(8) == 0
        x = dice.randrange(rules.width)
        y = dice.randrange(rules.height)
        timeline.push(Pointer(x, y, "right" if is_right else "left", down=True))
        if dice.randrange(2):  # This is a drag, and it may end off the board.
            x = dice.randint(-1, rules.width)
            y = dice.randint(-1, rules.height)
        timeline.push(Pointer(x, y, "right" if is_right else "left", down=False))
    cards = list(asked[0].cards) if (asked := sim.asking) else []
    if cards:
        timeline.choose(dice.randrange(len(cards)))
    return cards


def fill_some_rows(timeline: Timeline, dice: Stream) -> None:
    """Sometimes fill the gaps in the lowest rows, since random keys alone seldom clear any."""
    sim = timeline.sim
    if sim.has_blocks and dice.randrange(2):
        rows = sim.one(Occupancy).rows[: dice.randint(1, 4)]
        columns = range(sim.one(Rules).width)
        gaps = [(x, y, "X") for y, row in enumerate(rows) for x in columns if x not in row]
        timeline.push(Paint(tuple(gaps)))
