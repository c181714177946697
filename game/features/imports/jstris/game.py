"""Reads a whole Jstris replay, and refuses the kinds that cannot be reproduced."""

from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from game.base.language import later
from game.components.inputs import Landed, Rose
from game.features.imports import refusal
from game.features.imports.jstris.actions import actions_in
from game.features.imports.jstris.blocks import blocks_for
from game.features.imports.jstris.board import SOFT_DROP_ROWS, JstrisBoard
from game.features.imports.transcript import ForeignGame, Transcript, bundled_rules
from game.rules.ruleset import Rules

MODES = {0: "sprint", 1: "sprint", 2: "endless", 3: "dig", 5: "ultra", 8: "endless"}
PRACTICE = 2
REFUSED_MODES = {6: "maps", 9: "user modes"}
SPRINT_LENGTHS = (20, 40, 100, 1000)
MOST_ACTIONS = 25 * refusal.MOST_BLOCKS
LATE_MS = 1000  # The last action comes at most this long before the end of a whole game.
YEAR_3000_MS = 32_503_680_000_000

Moment = Annotated[int, Field(ge=0, le=YEAR_3000_MS)]


class Header(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)

    version: float = Field(alias="v")
    seed: Annotated[str, Field(max_length=200)]
    soft_drop_id: Annotated[int, Field(ge=0, lt=len(SOFT_DROP_ROWS), alias="softDropId")]
    started: Moment = Field(alias="gameStart")
    ended: Moment = Field(alias="gameEnd")
    mode_bits: Annotated[int, Field(ge=0, alias="m")]


@cache
def jstris_rules() -> Rules:
    """Return plain SRS, in which every half turn has just the one kick of the I under SRS+."""
    rules = bundled_rules("guideline")
    modern = bundled_rules("modern")
    half_turns = {turn: modern["kicks"]["long"][turn] for turn in ("0>2", "2>0", "r>l", "l>r")}
    kicks = {name: table | half_turns for name, table in rules["kicks"].items()}
    own = {"hidden_rows": 1, "kicks": kicks, "actions": modern["actions"], "spawn_row": "top"}
    return Rules.model_validate(rules | own)


def read_jstris(document: dict[str, Any]) -> ForeignGame:
    """Raises Refusal, or pydantic's ValidationError."""
    for name in ("r", "bbs", "rnd"):
        if value := document["c"].get(name):
            raise refusal.unsupported(name, value)
    header = Header.model_validate(document["c"])
    number = header.mode_bits >> 16
    if header.version < 3:
        raise refusal.unsupported("v", header.version)
    if number not in MODES:
        raise refusal.unsupported("mode", REFUSED_MODES.get(number, number))
    mode = MODES[number]
    actions = list(islice(actions_in(document["d"]), MOST_ACTIONS + 1))
    if len(actions) > MOST_ACTIONS:
        raise refusal.too_long()

    is_early_version = header.version < 3.3 and number != PRACTICE
    blocks = blocks_for(
        header.seed, avoids_one_snake=mode == "sprint", avoids_two_snakes=is_early_version
    )
    board = JstrisBoard(jstris_rules(), blocks, header.soft_drop_id)
    for action in actions:
        board.act(action)
    transcript = board.finish()
    goal_rows = next((rows for rows in SPRINT_LENGTHS if 0 <= transcript.lines - rows < 4), 0)
    # Jstris records no result, so a file that is cut short shows only by ending too early.
    is_early = not actions or actions[-1].ms < header.ended - header.started - LATE_MS
    if mode == "sprint" and is_early and not goal_rows:
        raise refusal.damaged("its actions end before the game does")
    if mode == "dig" and not _begins_with_garbage(transcript):
        raise refusal.Refusal(later("this cheese race does not hold its garbage"))
    played = datetime.fromtimestamp(header.started / 1000, UTC).isoformat(timespec="seconds")
    game = ForeignGame("Jstris", "modern", mode, jstris_rules(), [[transcript]], played)
    if mode == "sprint" and not is_early:
        game.goal_rows = goal_rows
    return game


def _begins_with_garbage(transcript: Transcript) -> bool:
    kinds = (type(item) for _, item in transcript.events if type(item) in (Rose, Landed))
    return next(kinds, None) is Rose
