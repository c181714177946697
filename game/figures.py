"""Every figure that a mode or a ruleset can list, and how it is worked out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from game.components.board import Stats, Tally
from game.language import later, tr
from game.rules.goal import Goal
from game.rules.levels import SECTION_LEVELS
from game.rules.ruleset import Rules
from game.rules.timing import TICKS_PER_SECOND
from game.wording import clear_name, clock_text, gap_text, pace_text, word_for


@dataclass(frozen=True)
class Rivals:
    """Where a board stands among many."""

    playing: int
    seats: int
    place: int
    knockouts: int
    attackers: int  # that are aiming at it
    aim: str


@dataclass(frozen=True)
class Facts:
    stats: Stats
    tally: Tally
    rules: Rules
    goal: Goal
    rubble_rows: int = 0  # that are left to dig
    best_ticks: Sequence[int] = ()  # the `row_ticks` of the player's best game
    rivals: Rivals | None = None


class Row(NamedTuple):
    label: str
    text: str
    gap: str = ""  # to the player's best
    part: float | None = None  # of the largest in its table, for a bar
    colour: str = "blue"


class Reading(NamedTuple):
    name: str
    label: str
    text: str
    rows: tuple[Row, ...] = ()  # of a figure that is a table


def _out_of(reached: int, wanted: int) -> str:
    return f"{reached} / {wanted}" if wanted else str(reached)


def _a_second(count: int, f: Facts) -> float:
    return count * TICKS_PER_SECOND / max(f.stats.ticks, TICKS_PER_SECOND)


def _percent(part: int, whole: int, at_first: int) -> str:
    return f"{100 * part // whole if whole else at_first}%"


def _time_left(f: Facts) -> str:
    left = f.goal.ticks_left(f.stats)
    return clock_text(f.stats.ticks if left is None else left)


def _level(f: Facts) -> str | None:
    return str(f.stats.level) if f.rules.last_level > f.rules.first_level else None


def _rows_left(f: Facts) -> str | None:
    if f.goal.goal_rows:
        return str(max(0, f.goal.goal_rows - f.stats.lines))
    return str(f.rubble_rows) if f.goal.goal_dig else None


def _pace(f: Facts) -> str | None:
    """As of the last row cleared, or of now once the next one is overdue."""
    done, best = len(f.tally.row_ticks), f.best_ticks
    if not best or done > len(best):
        return None
    gap = f.tally.row_ticks[-1] - best[done - 1] if done else 0
    return gap_text(max(gap, f.stats.ticks - best[done]) if done < len(best) else gap)


def _splits(f: Facts) -> list[Row]:
    """At each quarter of the goal."""
    rows, mine, best = f.goal.goal_rows or f.goal.garbage_rows, f.tally.row_ticks, f.best_ticks
    return [
        Row(
            str(row),
            clock_text(mine[row - 1]) if row <= len(mine) else "–",
            gap_text(mine[row - 1] - best[row - 1]) if row <= min(len(mine), len(best)) else "",
        )
        for row in sorted({rows * quarter // 4 for quarter in (1, 2, 3, 4)} - {0})
    ]


def _stop(f: Facts) -> int:
    return min((f.stats.level // SECTION_LEVELS + 1) * SECTION_LEVELS, f.rules.last_level)


def _sections(f: Facts) -> list[Row]:
    """The last of them is still running."""
    ends = [*f.tally.section_ticks, *[f.stats.ticks] * (f.stats.level < f.rules.last_level)]
    return [
        Row(str(min(number * SECTION_LEVELS, f.rules.last_level)), clock_text(end - start))
        for number, (start, end) in enumerate(
            pairwise([0, *ends]), start=f.rules.start_level // SECTION_LEVELS + 1
        )
    ]


def _grade(f: Facts) -> str | None:
    return f.stats.grade or next((lowest for _, lowest in f.rules.grades.scores), None)


def _next_grade(f: Facts) -> str | None:
    higher = [score for score, _ in f.rules.grades.scores if score > f.stats.score]
    return f"{min(higher):,}" if higher else None


def _counted(counts: list[tuple[str, int, str]]) -> list[Row]:
    most = max([1, *(count for _, count, _ in counts)])
    return [Row(label, str(count), "", count / most, colour) for label, count, colour in counts]


def _clears(f: Facts) -> list[Row]:
    clears = f.stats.clears
    sizes = sorted({1, 2, 3, 4} | {int(kind) for kind in clears if kind.isdigit()})[:6]
    counts = [(clear_name(size), clears.get(str(size), 0), "blue") for size in sizes]
    if f.rules.spins != "none":
        counts.append((tr("Spins"), clears.get("spin", 0), "purple"))
    if any(f.rules.scoring.perfect) or "perfect" in clears:
        counts.append((tr("Perfect clear"), clears.get("perfect", 0), "accent"))
    return _counted(counts)


def _shapes(f: Facts) -> list[Row]:
    blocks = f.rules.blocks.items()
    return _counted([(name, f.tally.shapes.get(name, 0), block.colour) for name, block in blocks])


def _in_quads(f: Facts) -> int:
    return 4 * f.stats.clears.get("4", 0)


FIGURES: dict[str, tuple[str, Callable[[Facts], str | list[Row] | None]]] = {
    "score": (later("Score"), lambda f: f"{f.stats.score:,}"),
    "time": (later("Time"), lambda f: clock_text(f.stats.ticks)),
    "clock": (later("Time"), _time_left),
    "level": (later("Level"), _level),
    "rows": (later("Rows"), lambda f: _out_of(f.stats.lines, f.goal.goal_rows)),
    "rows_left": (later("Rows left"), _rows_left),
    "blocks": (later("Blocks"), lambda f: f"{f.stats.blocks:,}"),
    "pps": ("PPS", lambda f: pace_text(f.stats.blocks, f.stats.ticks)),
    "apm": ("APM", lambda f: f"{60 * _a_second(f.stats.attack, f):.1f}"),
    "vs": ("VS", lambda f: f"{100 * _a_second(f.stats.attack + f.tally.dug, f):.0f}"),
    "attack": (later("Attack"), lambda f: str(f.stats.attack)),
    "sent": (later("Rows sent"), lambda f: str(f.tally.sent)),
    "dug": (later("Rows dug"), lambda f: str(f.tally.dug)),
    "combo": (later("Best combo"), lambda f: str(f.tally.best_combo)),
    "keys": (later("Keys / block"), lambda f: f"{f.tally.presses / max(f.stats.blocks, 1):.2f}"),
    "finesse": (
        later("Finesse"),
        lambda f: _percent(f.stats.blocks - f.tally.faulty_blocks, f.stats.blocks, 100),
    ),
    "faults": (later("Wasted keys"), lambda f: str(f.stats.faults)),
    "pace": (later("vs best"), _pace),
    "splits": (later("Splits"), _splits),
    "clears": (later("Clears"), _clears),
    "shapes": (later("Blocks"), _shapes),
    "quad_rate": (later("Quad rate"), lambda f: _percent(_in_quads(f), f.stats.lines, 0)),
    "drought": (later("Drought"), lambda f: str(f.tally.drought)),
    "burnt": (later("Burnt"), lambda f: str(f.stats.lines - _in_quads(f))),
    "grade": (later("Grade"), _grade),
    "next_grade": (later("Next grade"), _next_grade),
    "stop": (later("Level"), lambda f: _out_of(f.stats.level, _stop(f))),
    "sections": (later("Sections"), _sections),
    "players": (later("Players left"), lambda f: str(f.rivals.playing) if f.rivals else None),
    "place": (later("Place"), lambda f: f"#{f.rivals.place}" if f.rivals else None),
    "knockouts": (later("K.O."), lambda f: str(f.rivals.knockouts) if f.rivals else None),
    "attackers": (later("Aiming at you"), lambda f: str(f.rivals.attackers) if f.rivals else None),
    "target": (later("Target"), lambda f: word_for(f.rivals.aim) if f.rivals else None),
}  # fmt: skip


def readings(names: Iterable[str], facts: Facts) -> list[Reading]:
    """Without those that mean nothing in this game."""
    found = []
    for name in names:
        label, work_out = FIGURES[name]
        if isinstance(value := work_out(facts), str):
            found.append(Reading(name, tr(label), value))
        elif value:
            found.append(Reading(name, tr(label), "", tuple(value)))
    return found


def over_all(rounds: Sequence[Facts]) -> Facts:
    """One player's rounds, added up."""
    last = rounds[-1]
    stats, tally = replace(last.stats, clears={}), replace(last.tally)
    for key in ("score", "lines", "blocks", "ticks", "attack", "faults"):
        setattr(stats, key, sum(getattr(each.stats, key) for each in rounds))
    for key in ("presses", "faulty_blocks", "sent", "dug"):
        setattr(tally, key, sum(getattr(each.tally, key) for each in rounds))
    for kind, count in (pair for each in rounds for pair in each.stats.clears.items()):
        stats.clears[kind] = stats.clears.get(kind, 0) + count
    tally.best_combo = max(each.tally.best_combo for each in rounds)
    return replace(last, stats=stats, tally=tally)
