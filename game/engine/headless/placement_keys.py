"""Plays a Placement with keys, so that a replay of it is like any other."""

from game.components.block import Falling
from game.components.events import Locked, ToppedOut
from game.components.inputs import Edge, Retune
from game.ecs.world import any_has
from game.engine.board.timeline import Timeline
from game.engine.bot.placements import Placement, actions_for, look_at_once
from game.rules.handling import Handling
from game.rules.timing import TICKS_PER_SECOND, repeats

MOST_TICKS = 600 * TICKS_PER_SECOND  # A mod may hold the next block back for ever.


def place(timeline: Timeline, placement: Placement) -> list[object]:
    """Press the keys for this placement, play until the next block, and return the events.

    Raises TypeError if it is not a Placement, ValueError if the block cannot get there, and
    ModError if a mod fails.
    """
    handling = timeline.sim.one(Handling)
    has_retuned = queue_keys(timeline, placement)
    events = _until_the_next_block(timeline)
    if has_retuned:
        timeline.push(Retune((handling,)))
    return events


def queue_keys(timeline: Timeline, placement: Placement) -> bool:
    """Queue the keys for this placement. Say whether the handling had to be changed for them."""
    sim = timeline.sim
    if not isinstance(placement, Placement):
        raise TypeError(f"place needs one of placements(), not {type(placement).__name__}")
    if (view := look_at_once(sim)) is None:
        raise ValueError("no block is falling: the game is over, is asking, or is between blocks")
    actions = actions_for(view, placement)
    handling = sim.one(Handling)
    timeline.release_all()
    # To slide under an overhang, the block may have to go down exactly one row. A quick soft drop
    # cannot do that, so the default speed is used for this move.
    is_too_quick = "soft_drop" in actions and repeats(0, handling.soft_drop_ms) > 1
    if is_too_quick:
        timeline.push(
            Retune((handling.model_copy(update={"soft_drop_ms": Handling().soft_drop_ms}),))
        )
    timeline.pending += [Edge(action, down) for action in actions for down in (True, False)]
    return is_too_quick


def _until_the_next_block(timeline: Timeline) -> list[object]:
    sim = timeline.sim
    is_placed = False
    events: list[object] = []
    for _ in range(MOST_TICKS):
        events += (latest := timeline.step())
        if not is_placed and (is_placed := not {Locked, ToppedOut}.isdisjoint(map(type, latest))):
            timeline.release_all()
        if sim.over or sim.asking or (is_placed and any_has(Falling)):
            break
        if not is_placed and any_has(Falling):
            timeline.lock_block()
    return events
