"""The keys that take a block to a chosen place, found with the game's own turning rules."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from game.components.common import Offsets, Shape
from game.components.proposals import Spin
from game.engine.bot.moves import can_descend
from game.engine.bot.view import Pose
from game.rules.fit import Rows, fits, room_below
from game.rules.repeat import DIRECTIONS
from game.rules.rotation import spin_of, try_turn
from game.rules.ruleset import TURNS, Rules
from game.rules.spawn_point import spawn_pose

Kick = tuple[int, int, int] | None


class PathFinder:
    """Finds the steps that move one block on one board."""

    def __init__(self, rules: Rules, rows: Rows, shape: Shape) -> None:
        self.rules = rules
        self.rows = rows
        self.shape = shape
        self.fits = partial(fits, rows, rules.width)

    def cells(self, pose: Pose) -> Offsets:
        state, x, y = pose
        return tuple(sorted([(x + dx, y + dy) for dx, dy in self.shape.states[state]]))

    def dropped(self, pose: Pose) -> Pose:
        state, x, y = pose
        offsets = self.shape.states[state]
        if not self.fits(offsets, x, y - 1):
            return pose
        return state, x, y - 1 - room_below(self.rows, [(x + dx, y + dy - 1) for dx, dy in offsets])

    def start(self) -> Pose:
        """Return the pose in which the block will appear."""
        return spawn_pose(self.rules, self.shape, 0, self.fits)

    def after(self, pose: Pose, step: str) -> tuple[Pose, Kick]:
        """Return the block's pose after one step, and its kick if it turned."""
        state, x, y = pose
        if step in TURNS:
            turn = try_turn(self.rules, self.shape, state, TURNS[step], x, y, self.fits)
            if turn is None:
                return pose, None
            return (turn[0], x + turn[1], y + turn[2]), (TURNS[step], turn[1], turn[2])
        if step == "drop":
            return self.dropped(pose), None
        to_x, to_y = (x, y - 1) if step == "down" else (x + DIRECTIONS[step] * self.rules.scale, y)
        return (
            (state, to_x, to_y) if self.fits(self.shape.states[state], to_x, to_y) else pose
        ), None

    def taps_for(self, step: str, before: Pose, after: Pose) -> list[str]:
        """Return the actions to tap in order to make one step."""
        if step == "drop" and "sonic_drop" in self.rules.actions:
            return ["sonic_drop"]
        return ["soft_drop"] * (before[2] - after[2]) if step in ("drop", "down") else [step]

    def landing(self, pose: Pose, steps: Sequence[str], grounded: bool) -> Offsets:
        """Return the cells on which the block locks after these steps."""
        for step in steps:
            pose = self.after(self.dropped(pose) if grounded else pose, step)[0]
        return self.cells(self.dropped(pose))

    def path(
        self, start: Pose, cells: Offsets, spin: Spin | None, grounded: bool
    ) -> tuple[str, ...] | None:
        """Return the fewest steps that reach `cells` with this spin, or None if no steps do.

        If `spin` is None, any spin is accepted.
        """
        level: list[str] = [step for step in (*TURNS, *DIRECTIONS) if step in self.rules.actions]
        target = tuple(sorted(cells))
        if grounded:
            steps = self._search(self.dropped(start), target, spin, level, grounded=True)
            return steps and tuple(part for step in steps for part in ("drop", step))
        # Most places need no descent, and searching without one is far quicker.
        tries = [level] if spin in (None, "none") else []
        if can_descend(self.rules):
            tries += [[*level, "drop"], [*level, "drop", "down"]]
        for moves in tries:
            if (steps := self._search(start, target, spin, moves, grounded=False)) is not None:
                return steps
        return None

    def _search(
        self, start: Pose, target: Offsets, spin: Spin | None, moves: list[str], grounded: bool
    ) -> tuple[str, ...] | None:
        columns = [x for x, _ in target]

        def arrives(pose: Pose, kick: Kick) -> bool:
            if [x for x, _ in self.cells(pose)] != columns:
                return False
            resting = self.dropped(pose)
            if self.cells(resting) != target:
                return False
            return spin in (
                None,
                spin_of(self.rules, target, kick if resting == pose else None, self.fits),
            )

        if arrives(start, None):
            return ()
        ways: dict[Pose, tuple[str, ...]] = {start: ()}
        frontier = deque([start])
        while frontier:
            pose = frontier.popleft()
            for step in moves:
                moved, kick = self.after(pose, step)
                if moved == pose or (moved in ways and kick is None and spin != "none"):
                    continue
                if arrives(moved, kick):
                    return (*ways[pose], step)
                moved = self.dropped(moved) if grounded else moved
                if moved not in ways and moved[2] <= start[2] + 8 * self.rules.scale:
                    ways[moved] = (*ways[pose], step)
                    frontier.append(moved)
        return None
