"""Quadfall for Gymnasium: `gymnasium.make("game.gym:Quadfall-v0")`. One step is one placement."""

from functools import lru_cache
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from game.api import Game, Placement
from game.components.block import Falling
from game.components.common import Offsets, Shape
from game.ecs.world import each
from game.engine.headless.scripted_game import timeline_of
from game.rules.geometry import at_the_origin, bounds

Observation = dict[str, Any]
TURNS = 4
HEADROOM = 4
MAX_MASKED_IN_A_ROW = 100


class QuadfallEnv(gymnasium.Env[Observation, np.int64]):
    """An action is (hold, turn, y, x) of the cells' lower left corner, flattened.

    The reward is the rows cleared. An action that is masked does nothing, and a long run of those
    truncates the episode.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(
        self,
        ruleset: str = "guideline",
        mode: str | None = "endless",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        """`options` are those of `Game`, which is `self.game`."""
        self.game = Game(ruleset, mode, **options)
        self.render_mode = render_mode
        rules = timeline_of(self.game).recording.settings.rules
        self._size = rules.height + HEADROOM, rules.width
        self._numbers = {name: number for number, name in enumerate(sorted(rules.blocks), start=1)}
        self._turns = {
            at_the_origin(state): turn
            for shape in rules.shapes.values()
            for turn, state in reversed(list(enumerate(shape.states)))
        }
        self._place_of = lru_cache(maxsize=20_000)(self._find_place)
        self._open: dict[int, Placement] = {}
        self._actions = 2 * TURNS * self._size[0] * self._size[1]
        self.action_space = spaces.Discrete(self._actions)
        self.observation_space = spaces.Dict(
            board=spaces.MultiBinary(self._size),
            blocks=spaces.MultiDiscrete([len(self._numbers) + 1] * (2 + rules.previews)),
        )
        self._blocks = 2 + rules.previews
        self._masked_in_a_row = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._masked_in_a_row = 0
        self.game.reset(int(self.np_random.integers(2**31)))
        return self._observe()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        lines = self.game.stats.lines
        if placement := self._open.get(int(action)):
            self.game.place(placement)
            self._masked_in_a_row = 0
        else:
            self._masked_in_a_row += 1
        observation, info = self._observe()
        reward = float(self.game.stats.lines - lines)
        truncated = self._masked_in_a_row >= MAX_MASKED_IN_A_ROW
        return observation, reward, not self._open, truncated, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that is open; also `info["action_mask"]`."""
        mask = np.zeros(self._actions, np.int8)
        mask[list(self._open)] = 1
        return mask

    def render(self) -> Any:
        return "\n".join(self.game.rows()) if self.render_mode else None

    def close(self) -> None:
        self.game.close()

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        game = self.game
        (height, width) = self._size
        for _ in range(3600):
            if game.over or (game.falling() and not game.asking):
                break
            if game.asking:
                game.choose(0)
            game.step()
        self._open = {
            (self._actions // 2 if placement.hold else 0) + place: placement
            for placement in game.placements()
            if (place := self._place_of(placement.cells)) is not None
        }
        text = "".join(game.rows()[-height:]).rjust(height * width, ".")
        board = np.frombuffer(text.encode("ascii", "replace"), np.uint8) != ord(".")
        falling = next((shape.name for _, _, shape in each(Falling, Shape)), None)
        names = [falling, game.held, *game.queue, *[None] * self._blocks][: self._blocks]
        blocks = np.array([self._numbers.get(name or "", 0) for name in names])
        observation = {"board": board.astype(np.int8).reshape(self._size), "blocks": blocks}
        return observation, {"action_mask": self.action_masks()}

    def _find_place(self, cells: Offsets) -> int | None:
        (x, y, _, _) = bounds(cells)
        (height, width) = self._size
        return (
            (self._turns.get(at_the_origin(cells), 0) * height + y) * width + x
            if y < height
            else None
        )


gymnasium.register("Quadfall-v0", entry_point="game.gym:QuadfallEnv")
