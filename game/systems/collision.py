"""Moves the falling block as the Intents ask, where the walls and the stack leave room."""

from functools import partial

import esper

from game.components.block import Block, Falling, LockTimer
from game.components.board import Controls, Hold, Occupancy
from game.components.common import Offsets, Position, Shape
from game.components.events import Dropped, Shifted, Stopped, Turned
from game.components.proposals import Fall, HardDrop, Intent, Intents, Shift, Turn
from game.ecs.tick import Tick
from game.ecs.world import components_of, each
from game.rules.fit import fits, room_below
from game.rules.rotation import try_turn
from game.rules.ruleset import Rules
from game.rules.timing import ALL_THE_WAY
from game.toolkit.cells import place_block

MAX_CLIMBS = 16
"""Upward kicks allowed before a block must fall lower; else turning could hold it up for ever."""


class CollisionSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        intents = tick.one(Intents)
        if not intents:
            return
        left_over: list[Intent] = []
        for entity, _ in each(Falling):
            motion = Motion(tick, entity)
            for index, intent in enumerate(intents):
                if stop := motion.attempt(intent):
                    tick.emit(stop)
                    # Later key presses are meant for the next block; gravity and repeats are not.
                    left_over = [later for later in intents[index + 1 :] if was_pressed(later)]
                    break
            motion.finish()
        intents[:] = left_over


def was_pressed(intent: Intent) -> bool:
    """Say whether a key press asked for this move, and not gravity or a repeat."""
    if isinstance(intent, Fall):
        return intent.cause != "gravity" and not intent.auto
    return not (isinstance(intent, Shift) and intent.auto)


class Motion:
    """The falling block's path through one tick. Its entities move once, at the end."""

    def __init__(self, tick: Tick, entity: int) -> None:
        has = components_of(entity)
        self.tick = tick
        self.entity = entity
        self.rules = tick.one(Rules)
        self.rows = tick.one(Occupancy).rows
        self.fits = partial(fits, self.rows, self.rules.width)
        self.shape: Shape = has[Shape]
        self.falling: Falling = has[Falling]
        self.timer: LockTimer = has[LockTimer]
        self.start = has[Block].state, has[Position].x, has[Position].y
        self.state, self.x, self.y = self.start
        self.climbed = False

    def attempt(self, intent: Intent) -> Stopped | None:
        """Make one move if there is room. Return Stopped if the block must now lock or be held."""
        if isinstance(intent, Shift):
            if not intent.auto:
                self.falling.presses += 1
            self.shift(intent.dx)
        elif isinstance(intent, Turn):
            self.falling.presses += 1
            self.turn(intent.quarters)
        elif isinstance(intent, Fall):
            return self.fall(intent)
        elif isinstance(intent, HardDrop):
            self.tick.emit(Dropped(self.descend(ALL_THE_WAY), "hard"))
            return Stopped("hard")
        elif not self.tick.one(Hold).used:  # The intent is a Swap.
            return Stopped("hold")
        return None

    def finish(self) -> None:
        if (self.state, self.x, self.y) != self.start:
            place_block(self.entity, self.state, self.x, self.y)

    def shift(self, columns: int) -> None:
        scale = self.rules.scale
        start = self.x
        step = scale if columns > 0 else -scale
        columns = columns * scale
        offsets = self.shape.states[self.state]
        while self.x - start != columns and self.fits(offsets, self.x + step, self.y):
            self.x += step
        self.tick.one(Controls).shift_blocked = self.x == start
        if self.x != start:
            self.falling.kick = None
            self.use_reset()
            self.tick.emit(Shifted(self.x - start))

    def turn(self, quarters: int) -> None:
        found = try_turn(self.rules, self.shape, self.state, quarters, self.x, self.y, self.fits)
        if found is None:
            return
        state, dx, dy = found
        if dy > 0:
            if self.timer.climbs >= MAX_CLIMBS and self.rules.lock_delay_ms != "never":
                return
            # Gravity's progress restarts, so a climb gains the same height whenever it is made.
            self.timer.climbs += 1
            self.falling.progress = 0
            self.climbed = True
        self.state = state
        self.x = self.x + dx
        self.y = self.y + dy
        self.falling.kick = quarters, dx, dy
        self.use_reset()
        self.note_depth()
        self.tick.emit(Turned(quarters))

    def fall(self, intent: Fall) -> Stopped | None:
        if intent.rows <= 0 or (
            self.climbed and intent.cause == "gravity" and intent.rows < ALL_THE_WAY
        ):
            return None
        if rows := self.descend(intent.rows):
            if intent.cause == "soft":
                self.falling.soft_rows += rows
            self.tick.emit(Dropped(rows, intent.cause))
        elif intent.cause in self.rules.falls_lock:
            return Stopped(intent.cause)
        return None

    def descend(self, max_rows: int) -> int:
        """Move down as far as there is room, up to this many rows. Return how far it went."""
        room = room_below(self.rows, self.cells(), max_rows + 1)
        rows = min(room, max_rows)
        if rows:
            self.y -= rows
            self.falling.kick = None
            self.note_depth()
            if not self.rules.lock_resets:
                self.timer.ticks = 0
                self.timer.resting = False
        if room <= max_rows:
            self.timer.landed = True
        return rows

    def cells(self) -> Offsets:
        x, y = self.x, self.y
        return tuple([(x + dx, y + dy) for dx, dy in self.shape.states[self.state]])

    def use_reset(self) -> None:
        """Restart the lock timer after a move, if the block has landed and has a reset left."""
        timer = self.timer
        if timer.landed and timer.resets < self.rules.lock_resets:
            timer.resets += 1
            timer.ticks = 0
            timer.resting = False

    def note_depth(self) -> None:
        """Give the block its resets and climbs back, if it is lower than it has ever been."""
        timer = self.timer
        lowest = self.y + min([dy for _, dy in self.shape.states[self.state]])
        if lowest < timer.lowest_row:
            timer.lowest_row = lowest
            timer.resets = 0
            timer.climbs = 0
            if self.rules.lock_resets:
                timer.ticks = 0
                timer.resting = False
                timer.landed = False
