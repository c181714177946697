"""The cards. Most change a rule of the game, so they combine as the rules do.

The others are looked for by their title, in cards.py and fight.py.
"""

from dataclasses import dataclass, field
from typing import Any

from game.api import Card


@dataclass(frozen=True)
class Upgrade:
    title: str
    text: str
    rules: dict[str, Any] = field(default_factory=dict)  # as in a ruleset's file
    percent: int = 0  # added to every hit
    speed: int = 100  # of gravity, in percent


UPGRADES = (
    Upgrade("Whetstone", "Every hit is half as hard again.", percent=50),
    Upgrade(
        "Dagger",
        "Singles, doubles and triples attack with one more row.",
        rules={"attack.rows": (0, 1, 2, 3, 4, 6)},
    ),
    Upgrade("Hammer", "A quad hits for 6 more."),
    Upgrade(
        "Top",
        "Any block can spin, and small spins attack like large ones.",
        rules={"spins": "all", "attack.mini": (0, 2, 4, 6)},
    ),
    Upgrade(
        "Drum",
        "Combos attack from their second clear, and much harder.",
        rules={"attack.combo": (0, 2, 3, 4, 5, 6, 7, 8)},
    ),
    Upgrade(
        "Avalanche",
        "Each clear in a combo adds half to its attack.",
        rules={"attack.combo_percent": 50},
    ),
    Upgrade(
        "Chain", "A back-to-back attacks with 4 more rows, not 1.", rules={"attack.back_to_back": 4}
    ),
    Upgrade(
        "Lightning",
        "When a back-to-back run breaks, it attacks with its whole length.",
        rules={"attack.surge_from": 1},
    ),
    Upgrade(
        "Pickaxe",
        "A quad or a spin that clears garbage attacks with 8 more.",
        rules={"attack.dig": 8},
    ),
    Upgrade(
        "Halo",
        "A perfect clear adds 60 to its attack.",
        rules={"attack.perfect": 60, "attack.perfect_adds": True},
    ),
    Upgrade(
        "Anvil", "Every hit doubles, but blocks fall three times as fast.", percent=100, speed=300
    ),
    Upgrade(
        "Blindfold",
        "Every hit doubles, but you see only one block ahead.",
        percent=100,
        rules={"previews": 1},
    ),
    Upgrade("Thorns", "Each row of garbage that rises hits the boss for 4."),
    Upgrade("Shield", "Only one row of garbage rises at a time.", rules={"attack.cap_rows": 1}),
    Upgrade("Hourglass", "Bosses wait four more blocks to strike."),
    Upgrade("Frost", "A quad or a spin makes the boss start waiting again."),
    Upgrade("Feather", "Blocks fall half as fast.", speed=50),
    Upgrade(
        "Cobweb",
        "A block can rest three times as long before it locks.",
        rules={"lock_delay_ms": 1500, "lock_resets": 45},
    ),
    Upgrade("Satchel", "You can use hold as often as you like."),
    Upgrade("Chisel", "New S and Z blocks lose a cell."),
    Upgrade("Quiver", "After every ten blocks comes an extra long one."),
    Upgrade("Torch", "When a boss falls, your bottom three rows burn away."),
    Upgrade("Phoenix", "The first time that you top out, the board is emptied."),
    Upgrade("Lucky coin", "Everything scores half as much again."),
    Upgrade("Bomb", "The bottom four rows clear at once, and hit as a quad."),
)
DECK = {upgrade.title: upgrade for upgrade in UPGRADES}
REPEATABLE = ("Whetstone", "Bomb", "Lucky coin")


def card_of(title: str) -> Card:
    return Card(title, DECK[title].text, f"art/{title.lower().replace(' ', '_')}.png")
