"""How settings and their values are written on screen."""

from typing import Any

from game.base.language import later, tr, tr_content
from game.wording.words import name_of, word_for

# By the key in a ruleset or a mode. The other settings' names are in `words.NAMES`.
RULE_TITLES = {
    "width": later("Width"),
    "height": later("Height"),
    "hidden_rows": later("Hidden rows"),
    "scale": later("Block size"),
    "previews": later("Previews"),
    "ghost": later("Ghost"),
    "randomiser": later("Randomiser"),
    "history": later("First history"),
    "history_rolls": later("History rolls"),
    "never_first": later("Never first"),
    "spawn_row": later("Starting row"),
    "spawn_lean": later("Starting side"),
    "state_order": later("Order of states"),
    "spins": later("Spins"),
    "fifth_kick_spins": later("Fifth-kick spins"),
    "spawn_climbs": later("Start above the stack"),
    "fall_ms": later("Fall time"),
    "curve": later("Level curve"),
    "curve_unit": later("Unit of the curve"),
    "speed_up_after_ms": later("Speed up after"),
    "speed_up": later("Speed-up"),
    "first_block_wait_ms": later("First block's wait"),
    "auto_repeat": later("Key repeat"),
    "lock_delay_ms": later("Lock delay"),
    "lock_resets": later("Lock resets"),
    "soft_drop_locks": later("Soft drop locks"),
    "entry_delay_ms": later("Entry delay"),
    "entry_extra_ms": later("Extra entry delay"),
    "clear_delay_ms": later("Line-clear delay"),
    "clear_beat_ticks": later("Line-clear beat"),
    "top_out.block_out": later("Lose if a block cannot start"),
    "top_out.lock_out": later("Lose if it locks above the field"),
    "top_out.top_row": later("Lose at the top row"),
    "start_level": later("Starting level"),
    "first_level": later("Lowest level"),
    "last_level": later("Highest level"),
    "level_up": later("Level rises by"),
    "level_every": later("Each level takes"),
    "recolour": later("Changing colours"),
    "scoring.formula": later("Points: formula"),
    "scoring.per_row": later("Points: each row"),
    "scoring.rows": later("Points: clears"),
    "scoring.mini": later("Points: mini spins"),
    "scoring.spin": later("Points: spins"),
    "scoring.perfect": later("Points: perfect clears"),
    "scoring.perfect_back_to_back": later("Points: best perfect clear"),
    "scoring.back_to_back_percent": later("Points: back-to-back"),
    "scoring.combo": later("Points: combo"),
    "scoring.multiplier": later("Points: multiplier"),
    "scoring.soft_drop": later("Points: soft drop"),
    "scoring.hard_drop": later("Points: hard drop"),
    "scoring.last_soft_drop": later("Points: last soft drop"),
    "scoring.cap": later("Points: at most"),
    "attack.rows": later("Attack: clears"),
    "attack.mini": later("Attack: mini spins"),
    "attack.spin": later("Attack: spins"),
    "attack.combo": later("Attack: combo"),
    "attack.back_to_back": later("Attack: back-to-back"),
    "attack.combo_percent": later("Attack: combo bonus"),
    "attack.combo_least": later("Attack: combo floor"),
    "attack.combo_log_percent": later("Attack: combo curve"),
    "attack.grow_after_ms": later("Attack: grows after"),
    "attack.grow_percent": later("Attack: growth"),
    "attack.dig": later("Attack: digging"),
    "attack.surge_from": later("Attack: surge from"),
    "attack.perfect": later("Attack: perfect clear"),
    "attack.perfect_adds": later("Attack: perfect clear adds"),
    "attack.opening_blocks": later("Attack: opening"),
    "attack.crossing_cancels": later("Attacks cancel as they cross"),
    "attack.delay_ms": later("Garbage delay"),
    "attack.cap_rows": later("Garbage at once"),
    "grades.scores": later("Grades"),
    "grades.top": later("Top grade"),
    "grades.checkpoints": later("Grade checkpoints"),
    "goal_rows": later("Rows to clear"),
    "goal_level": later("Level to reach"),
    "garbage_rows": later("Rows of garbage"),
    "time_limit_ms": later("Time limit"),
    "cannot_lose": later("Cannot lose"),
    "goal_dig": later("Dig to win"),
    "ruleset": later("Rules"),
    "mode": later("Game"),
}
BLOCK_TITLES = {
    "shape": later("{name} block: shape"),
    "colour": later("{name} block: colour"),
    "kicks": later("{name} block: kicks"),
    "centre_column": later("{name} block: centre rule"),
}
VALUE_WORDS = {
    "none": later("None"),
    "never": later("Never"),
    "always": later("Always"),
    "curve": later("By level"),
    "bag": later("Bag"),
    "uniform": later("Uniform"),
    "history": later("History"),
    "reroll": later("Reroll"),
    "above": later("Above"),
    "higher": later("Higher"),
    "top": later("Top"),
    "box": later("Box"),
    "centre": later("Centre"),
    "left": later("Left"),
    "right": later("Right"),
    "cw": later("Clockwise"),
    "ccw": later("Anticlockwise"),
    "t": later("Only the T"),
    "all": later("All"),
    "stuck": later("Stuck"),
    "from_flat": later("From flat"),
    "ms_per_row": later("ms a row"),
    "ticks_per_row": later("Ticks a row"),
    "rows_per_256_ticks": later("Rows in 256 ticks"),
    "standard": later("Standard"),
    "charged": later("Charged"),
    "rows": later("Rows"),
    "points": later("Points"),
    "transition": later("Transition"),
    "counter": later("Counter"),
    "tables": later("Tables"),
    "arcade": later("Arcade"),
    "level": later("Level"),
    "next_level_plus_one": later("Next level + 1"),
}
OTHER_WORDS = {
    "rules.fall_ms": later("gravity, speed, slower, faster"),
    "rules.width": later("wider, narrower"),
    "rules.height": later("taller, shorter"),
    "rules.previews": later("next, queue"),
    "rules.actions.rotate_180": later("180, flip"),
    "rules.ghost": later("shadow"),
}
"""What people search for when they do not know a setting's title."""


def other_words_for(name: str) -> str:
    return tr(OTHER_WORDS[name]) if name in OTHER_WORDS else ""


def title_for(name: str) -> str:
    """Return the title of the setting with this dotted key."""
    match name.split("."):
        case ["rules", "actions", action]:
            return name_of(action)
        case ["rules", "blocks", block, key] if key in BLOCK_TITLES:
            return tr(BLOCK_TITLES[key], name=block.upper())
        case ["rules", "kicks", table, turn]:
            return tr("Kicks: {name}", name=f"{table} {turn.upper()}")
        case ["rules" | "options", *keys] if ".".join(keys) in RULE_TITLES:
            return tr(RULE_TITLES[".".join(keys)])
        case ["colours", colour]:
            return tr("Colour: {name}", name=colour)
    return name_of(name.rpartition(".")[2])


def unit_of(key: str) -> str:
    return {"ms": tr("ms"), "percent": "%", "px": "px"}.get(key.rpartition("_")[2], "")


def value_text(name: str, value: Any) -> str:
    """Return a value of the setting with this dotted key, without its unit."""
    if isinstance(value, bool):
        return tr("On") if value else tr("Off")
    if isinstance(value, str):
        if name.startswith("mod."):
            return tr_content(value)
        is_friend = name.endswith("bot")  # There, "none" means that a friend plays.
        return tr(VALUE_WORDS[value]) if value in VALUE_WORDS and not is_friend else word_for(value)
    if name.endswith("cell_px") and not value:
        return tr("Automatic")
    return f"{value:.10g}" if isinstance(value, int | float) else str(value)
