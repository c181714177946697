"""Flashes up words for clears, spins and mods' Callouts, in place of the last. Reads Heard."""

import esper

from game.components.board import Streaks
from game.components.events import Callout, LinesCleared, Locked, Scored
from game.components.scene import Heard, Life, Shown, Time, Words
from game.ecs.tick import Tick
from game.ecs.world import each
from game.language import tr, tr_content
from game.wording import clear_name

SECONDS = 2.0
MOST_LINES = 7


class CalloutSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for heard in tick.events(Heard):
            streaks = next(s for _, shown, s in each(Shown, Streaks) if shown.seat == heard.seat)
            if not (lines := words_for(heard.events, streaks)):
                continue
            for entity, _, life in each(Words, Life):
                if life.seat == heard.seat:
                    esper.delete_entity(entity, immediate=True)
            for words in lines[:MOST_LINES]:
                esper.create_entity(words, Life(heard.seat, tick.one(Time).seconds, SECONDS))


def words_for(events: list[object], streaks: Streaks) -> list[Words]:
    lines: list[Words] = []
    for event in events:
        match event:
            case Locked(spin=spin, shape=shape, colour=colour) if spin != "none":
                text = tr("Mini {name}-spin") if spin == "mini" else tr("{name}-spin")
                lines.append(Words(text.format(name=shape.name), 24, colour))
            case LinesCleared(rows, perfect):
                if streaks.back_to_back > 1:
                    text = tr("Back-to-back ×{count}", count=streaks.back_to_back - 1)
                    lines.insert(0, Words(text, 15, "accent"))
                lines.append(Words(clear_name(len(rows)), 36, "text"))
                if perfect:
                    lines.append(Words(tr("Perfect clear"), 20, "accent"))
                if streaks.combo > 1:
                    lines.append(Words(tr("Combo ×{count}", count=streaks.combo - 1), 18, "good"))
            case Scored(points) if lines and points > 0:
                lines.append(Words(f"+{points:,}", 20, "muted"))
            case Callout(text, colour):
                lines.append(Words(tr_content(text), 24, colour, from_mod=True))
    return lines
