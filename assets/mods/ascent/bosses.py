"""Each floor has a boss. Clears hurt it, and every few blocks it strikes back with garbage."""

from dataclasses import dataclass

import esper

from game.api import (
    Anchor,
    Award,
    Bar,
    Callout,
    Garbage,
    Label,
    LinesCleared,
    Locked,
    Picture,
    Sound,
    Stats,
    Tick,
    each,
    tr,
)

from .run import Best, Run

NAMES = ("Ooze", "Wraith", "Golem", "Watcher", "Bone King")  # Each has two frames: well, and hurt.


@dataclass(frozen=True)
class Part:
    """Marks an entity of the display."""

    name: str


def health(run: Run) -> int:
    return 4 + 6 * run.floor


def patience(run: Run) -> int:
    """The blocks between its strikes."""
    return max(6, 15 - run.floor) + 3 * run.cards.count("hourglass")


def strength(run: Run) -> int:
    return max(1, 1 + run.floor // 2 - run.cards.count("shield"))


class Fight(esper.Processor):
    def process(self, tick: Tick) -> None:
        run, best, award = tick.one(Run), tick.one(Best), tick.one(Award)
        for cleared in tick.events(LinesCleared):
            run.damage += (len(cleared.rows) + award.attack) * (3 + run.cards.count("sword")) // 3
            run.hurt_until = tick.now + 14
        run.blocks += len(tick.events(Locked))
        if run.damage >= health(run):
            award.points += 1000 * run.floor
            run.floor, run.damage, run.blocks, run.hurt_until = run.floor + 1, 0, 0, 0
            tick.emit(Callout(tr("Floor {number}", number=run.floor), "good"))
            tick.emit(Sound("perfect"))
        elif run.blocks >= patience(run):
            run.blocks = 0
            tick.one(Garbage).waiting.append(strength(run))
            tick.emit(Sound("boom", -7))
        best.floor, best.score = max((best.floor, best.score), (run.floor, tick.one(Stats).score))


class Show(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not each(Part):
            esper.create_entity(Anchor("board"), Picture("art/wall.png"))
            esper.create_entity(Part("boss"), Anchor("right", y=12), Picture("art/bosses.png"))
            esper.create_entity(Part("floor"), Anchor("right", y=18), Label("", 1.1, "accent"))
            esper.create_entity(Part("health"), Anchor("right", y=10), Label(""), Bar(100, "bad"))
            esper.create_entity(Part("strike"), Anchor("right", y=7.5), Label("", 0.65), Bar(0))
            esper.create_entity(Part("best"), Anchor("right"), Label("", 0.65, "muted"))
        run, best = tick.one(Run), tick.one(Best)
        number = (run.floor - 1) % len(NAMES)
        texts = {
            "floor": tr("Floor {number}", number=run.floor),
            "health": NAMES[number],
            "strike": tr("Strikes in {count}", count=patience(run) - run.blocks),
            "best": tr(
                "Best run\nFloor {number}\n{score}", number=best.floor, score=f"{best.score:,}"
            ),
        }
        percents = {
            "health": 100 - 100 * run.damage // health(run),
            "strike": 100 * run.blocks // patience(run),
        }
        for _, part, label in each(Part, Label):
            label.text = texts[part.name]
        for _, part, bar in each(Part, Bar):
            bar.percent = percents[part.name]
        for _, _, picture in each(Part, Picture):
            picture.frame = 2 * number + (tick.now < run.hurt_until)
