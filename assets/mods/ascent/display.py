"""Shows the boss and the cards beside the board, and the run in the results."""

from collections import Counter
from dataclasses import dataclass

import esper

from game.api import Anchor, Bar, Label, Picture, Tick, each, tr

from .bosses import BOSSES, boss_of
from .deck import card_of
from .fight import patience
from .run import Best, Run

ICONS_ACROSS = 4
MOST_ICONS = 20


@dataclass(frozen=True)
class Part:
    """Marks an entity of the display."""

    name: str


class Icon:
    """Marks the picture of a card that has been taken."""


class Show(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not each(Part):
            build(tick.rules.height / 20)
        run = tick.one(Run)
        boss = boss_of(run)
        best = tick.one(Best)
        texts = {
            "floor": tr("Floor {number}", number=run.floor),
            "health": boss.name,
            "about": boss.text,
            "strike": tr("Strikes in {count}", count=max(0, patience(run) - run.blocks)),
            "best": tr("Best: floor {number}", number=best.floor),
        }
        percents = {
            "health": 100 - 100 * run.damage // boss.health,
            "strike": 100 * run.blocks // patience(run),
        }
        for _, part, label in each(Part, Label):
            label.text = texts[part.name]
        for _, part, bar in each(Part, Bar):
            bar.percent = percents[part.name]
        for _, _, picture in each(Part, Picture):  # Each boss has two frames: well, and hurt.
            picture.frame = 2 * (run.floor - 1) + (1 if tick.now < run.hurt_until else 0)
        show_cards(run, tick.rules.height / 20)


def build(k: float) -> None:
    """Make the display's entities. It is designed for 20 rows, and `k` stretches it."""
    esper.create_entity(Anchor("board"), Picture("art/wall.png"))
    esper.create_entity(Part("floor"), Anchor("right", y=18.8 * k), Label("", 1.1, "accent"))
    esper.create_entity(Part("best"), Anchor("right", y=18.1 * k), Label("", 0.6, "muted"))
    esper.create_entity(Part("boss"), Anchor("right", y=12.8 * k), Picture("art/bosses.png"))
    esper.create_entity(Part("health"), Anchor("right", y=11 * k), Label(""), Bar(100, "bad"))
    esper.create_entity(Part("strike"), Anchor("right", y=9.3 * k), Label("", 0.65), Bar(0))
    esper.create_entity(Part("about"), Anchor("right", y=6.8 * k), Label("", 0.65, "muted"))


def show_cards(run: Run, k: float) -> None:
    shown = len(each(Icon))
    if shown < min(len(run.cards), MOST_ICONS):
        row, column = divmod(shown, ICONS_ACROSS)
        anchor = Anchor("right", 1.25 * column, 5 * k - 1.25 * row, width=1.2)
        esper.create_entity(Icon(), anchor, Picture(str(card_of(run.cards[shown]).picture)))


# Figures


def floor(tick: Tick) -> int:
    return tick.one(Run).floor


def hardest_hit(tick: Tick) -> int:
    return tick.one(Run).hardest_hit


def bosses_met(tick: Tick) -> dict[str, str]:
    """List how long each boss took, and how much health the last one had left."""
    run = tick.one(Run)
    table = {}
    for boss, ticks in zip(BOSSES, run.fight_ticks, strict=False):
        minutes, seconds = divmod(ticks // 60, 60)
        table[boss.name] = f"{minutes}:{seconds:02}"
    last = boss_of(run)
    left = 100 - 100 * run.damage // last.health
    table.setdefault(last.name, tr("{percent}% left", percent=max(1, left)))
    return table


def cards_taken(tick: Tick) -> dict[str, str]:
    """List the cards, each with the floor on which it was taken, or else how often it was."""
    run = tick.one(Run)
    counts = Counter(run.cards)
    return {
        title: f"×{counts[title]}" if counts[title] > 1 else tr("Floor {number}", number=number)
        for title, number in zip(run.cards, run.card_floors, strict=True)
    }
