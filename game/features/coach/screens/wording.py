"""What the review says about the move that is on show."""

from typing import NamedTuple

from game.base.language import later, tr
from game.features.coach.advice import advice_for
from game.features.coach.habits import Habit
from game.features.coach.pace import seconds_of
from game.features.coach.verdict import Graded
from game.wording.words import clock_text

GRADE_COLOURS = {
    "best": "good",
    "good": "good",
    "slip": "accent",
    "mistake": "orange",
    "blunder": "bad",
}
EXCUSES = {
    "plan": later("Part of a plan that worked."),
    "won": later("That move won the game."),
    "lost": later("It was too late by now."),
}


class Remark(NamedTuple):
    sentence: str
    advice: str = ""


def remark_on(block: Graded, habit: Habit | None) -> Remark:
    """If the player is going through a habit's moves, speak of that habit."""
    turn = block.turn
    name = turn.shape.name
    if habit and habit.name == "keys":
        sentence = tr("That {name} took {count} keys.", name=name, count=turn.presses)
        return Remark(sentence, tr("It needs only {count}.", count=turn.presses - turn.wasted))
    if habit and habit.name == "pauses":
        sentence = tr("That {name} took {seconds} s.", name=name, seconds=f"{seconds_of(turn):.1f}")
        return Remark(sentence, tr("Choose its place while it is still in the previews."))
    if block.verdict.excuse:
        return Remark(tr(EXCUSES[block.verdict.excuse]))
    if not block.better:
        return Remark(tr("Nothing to improve on here."))
    sentence = block.reason.sentence if block.reason else tr("A sound move. Here is another.")
    return Remark(sentence, advice_for(turn.view, block.better))


def moment_of(block: Graded, rounds: int) -> str:
    time = clock_text(block.turn.tick, hundredths=False)
    if rounds == 1:
        return tr("at {time}", time=time)
    return tr("round {number}, at {time}", number=block.turn.round + 1, time=time)
