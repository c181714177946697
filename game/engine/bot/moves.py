"""Finds every place where a block can come to rest, tucks and spins included, by flood fill.

For speed, this module has its own version of the rules in `rules.rotation`. A test checks that the
two agree.
"""

from game.components.common import Shape
from game.components.proposals import Spin
from game.engine.bot.bitboard import Grid
from game.engine.bot.view import Pose
from game.rules.geometry import bounds
from game.rules.rotation import fifth_test_counts, is_fifth_test, spins_when_stuck, t_centre
from game.rules.ruleset import TURNS, Rules

Placement = tuple[int, Spin]
"""The cells, as a bitboard, and the spin with which they can be reached."""


def can_descend(rules: Rules) -> bool:
    """Say whether a tap can lower a block without locking it, which tucks and spins need."""
    return "soft_drop" in rules.actions and rules.auto_repeat != "charged"


class MoveFinder:
    """Finds the places where a block of one shape can lock.

    A set of positions is stored as a bitboard. Each bit marks the lower left corner of the smallest
    rectangle around the block's cells.
    """

    def __init__(self, rules: Rules, grid: Grid, shape: Shape) -> None:
        self.rules = rules
        self.grid = grid
        self.shape = shape
        stride = grid.stride
        boxes = [bounds(state) for state in shape.states]
        self.corners = [(left, low) for left, low, _, _ in boxes]
        self.offsets = [
            [(y - low) * stride + x - left for x, y in state]
            for state, (left, low) in zip(shape.states, self.corners, strict=True)
        ]
        self.masks = [sum(1 << offset for offset in offsets) for offsets in self.offsets]
        self.inside = [
            grid.columns(0, rules.width - 1 - right + left) for left, _, right, _ in boxes
        ]
        # A block enlarged two or three times stands only in every second or third column.
        self.in_step = sum(grid.first_column << x for x in range(0, rules.width, rules.scale))
        self.turns = [self._turns_from(state) for state in range(len(boxes))]
        self.descends = can_descend(rules)
        self.turns_freely = any(action in rules.actions for action in ("rotate_cw", "rotate_ccw"))
        centres = [t_centre(grid.coordinates(mask)) for mask in self.masks]
        self.t_centres = [centre for centre in centres if centre] if all(centres) else []
        self.spins_stuck = spins_when_stuck(rules, is_t=bool(self.t_centres))
        self.can_spin = self.spins_stuck or (rules.spins != "none" and bool(self.t_centres))
        x, y = rules.spawn(shape)
        self.spawn: Pose = (0, x, y)

    def _turns_from(self, old: int) -> list[tuple[int, list[tuple[int, int, bool]]]]:
        """Return the new state and the kicks of each turn from the state `old`.

        A kick is a tuple: the bit shift that it makes, the positions from which it may start, and
        whether it is the fifth kick test.
        """
        turns = []
        for action, quarters in TURNS.items():
            if action in self.rules.actions:
                new = (old + quarters) % len(self.masks)
                kicks = []
                for dx, dy in self.rules.kick_tests(self.shape.name, old, new):
                    fifth = is_fifth_test(quarters, dx, dy)
                    dx += self.corners[new][0] - self.corners[old][0]
                    dy += self.corners[new][1] - self.corners[old][1]
                    starts = self.grid.columns(-dx, self.grid.width - 1 - dx)
                    kicks.append((dy * self.grid.stride + dx, starts, fifth))
                turns.append((new, kicks))
        return turns

    def placements(
        self, board: int, pose: Pose | None = None, grounded: bool = False
    ) -> list[Placement]:
        """Find where the block can lock, from this pose or else from the spawn.

        A `grounded` block falls after every move.
        """
        stride = self.grid.stride
        state, x, y = pose or self.spawn
        row = y + self.corners[state][1]
        # Above the stack every position can be reached, so the fill can start just over it.
        sky = board.bit_length() // stride + 1
        in_open_air = row >= sky + self.shape.size and self.turns_freely and not grounded
        ceiling = (1 << ((sky if in_open_air else row) + 5 * self.rules.scale) * stride) - 1
        free = []
        for offsets, inside in zip(self.offsets, self.inside, strict=True):
            blocked = 0
            for offset in offsets:
                blocked |= board >> offset
            free.append(inside & ceiling & ~blocked)
        if in_open_air:
            reached = [(room & self.in_step) >> sky * stride << sky * stride for room in free]
        else:
            reached = [0] * len(free)
            reached[state] = 1 << row * stride + x + self.corners[state][0] & free[state]
        turned, by_fifth = self._flood(reached, free, grounded)
        return self._resting(board, reached, free, turned, by_fifth)

    def _fall(self, places: int, room: int) -> int:
        """Return these positions, and every position to which the block can fall from them."""
        for shift in self.grid.doublings:
            places |= places >> shift & room
            room &= room >> shift
            if not room:
                break
        return places

    def _flood(
        self, reached: list[int], free: list[int], grounded: bool
    ) -> tuple[list[int], list[int]]:
        stride = self.grid.stride
        step = self.rules.scale
        turned = [0] * len(free)
        by_fifth = [0] * len(free)
        done = [0] * len(free)
        stale = {state for state, places in enumerate(reached) if places}
        while stale:
            state = stale.pop()
            places = reached[state]
            room = free[state]
            while True:
                if grounded:
                    places = self._fall(places, room) & ~(room << stride)
                elif self.descends:
                    places = self._fall(places, room)
                wider = places | (places << step | places >> step) & room
                if grounded:
                    wider = self._fall(wider, room) & ~(room << stride)
                if wider == places:
                    break
                places = wider
            fresh = places & ~done[state]
            reached[state] = places
            done[state] = places
            for new, kicks in self.turns[state]:
                untried = fresh
                room = free[new]
                for shift, starts, fifth in kicks:
                    if not untried:
                        break
                    moving = untried & starts
                    landed = (moving << shift if shift >= 0 else moving >> -shift) & room
                    if landed:
                        untried ^= landed >> shift if shift >= 0 else landed << -shift
                        turned[new] |= landed
                        if fifth:
                            by_fifth[new] |= landed
                        if landed & ~reached[new]:
                            reached[new] |= landed
                            stale.add(new)
        return turned, by_fifth

    def _resting(
        self,
        board: int,
        reached: list[int],
        free: list[int],
        turned: list[int],
        by_fifth: list[int],
    ) -> list[Placement]:
        stride = self.grid.stride
        found: dict[int, Spin] = {}
        for state, mask in enumerate(self.masks):
            room = free[state]
            places = reached[state] if self.descends else self._fall(reached[state], room)
            places &= ~(room << stride)
            full = mini = 0
            if self.can_spin and (spun := places & turned[state]):
                if self.t_centres:
                    stem_x = self.t_centres[state][2]
                    kicked = by_fifth[state] if fifth_test_counts(self.rules, stem_x) else 0
                    full, mini = self._t_spins(board, state, spun, kicked)
                if self.spins_stuck:
                    mini |= spun & ~(room << 1 | room >> 1 | room >> stride)
            while places:
                place = places & -places
                places ^= place
                cells = place * mask
                if place & (full | mini):
                    found[cells] = "full" if place & full else "mini"
                elif cells not in found:
                    found[cells] = "none"
        return list(found.items())

    def _t_spins(self, board: int, state: int, spun: int, by_fifth: int) -> tuple[int, int]:
        stride = self.grid.stride
        x, y, stem_x, stem_y = self.t_centres[state]
        # Shift the board up by two rows, to make room for the floor and the wall at its left end.
        solid = (board | self.grid.walls) << 2 * stride | (1 << 2 * stride) - 1
        front: list[int] = []
        back: list[int] = []
        for dx in (-1, 1):
            for dy in (-1, 1):
                corner = solid >> (y + dy + 2) * stride + x + dx
                (front if dx * stem_x + dy * stem_y > 0 else back).append(corner)
        both_front = front[0] & front[1] & (back[0] | back[1])
        one_front = (front[0] ^ front[1]) & back[0] & back[1]
        return spun & (both_front | one_front & by_fifth), spun & one_front & ~by_fifth
