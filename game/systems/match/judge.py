"""Decides who is out, when a round ends, and whether that ends the match.

Reads Finished and Forfeited; writes Standing and Round.
"""

import esper

from game.components.match import Finished, Forfeited, MatchRules, Playing, Round, Seat, Standing
from game.ecs.tick import Tick
from game.ecs.world import each


class JudgeSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not tick.happened(Finished, Forfeited):
            return
        knock_out(losers(tick))
        left = each(Seat, Standing, Playing)
        has_people = any(seat.person for _, seat in each(Seat))
        people_are_out = has_people and not any(seat.person for _, seat, _, _ in left)
        if len(left) > 1 and not (people_are_out or tick.events(Forfeited)):
            return

        round_, to_win = tick.one(Round), tick.one(MatchRules).rounds_to_win
        round_.stage, round_.waited_ticks = "ended", 0
        round_.ends_match = to_win == 1 or bool(tick.events(Forfeited))
        if len(left) == 1:
            _, seat, standing, _ = left[0]
            round_.winner = seat.number
            standing.wins += 1
            round_.ends_match |= standing.wins >= to_win


def losers(tick: Tick) -> set[int]:
    """A goal or a mod may declare a winner, and then all the others lose.

    Of several at once, as when the time is up, the highest score wins. Equal scores draw.
    """
    if winners := [finished for finished in tick.events(Finished) if finished.won]:
        highest = max(winner.score for winner in winners)
        best = {winner.seat for winner in winners if winner.score == highest}
        everyone = {seat.number for _, seat in each(Seat)}
        return everyone - best if len(best) == 1 else everyone
    return {event.seat for event in tick.events(Finished)} | {
        event.seat for event in tick.events(Forfeited)
    }


def knock_out(seats: set[int]) -> None:
    """Those who go out on one tick share a place."""
    standings = {seat.number: standing for _, seat, standing in each(Seat, Standing)}
    playing = each(Seat, Playing)
    going = [(entity, seat.number) for entity, seat, _ in playing if seat.number in seats]
    for entity, seat in going:
        esper.remove_component(entity, Playing)
        standings[seat].place = len(playing) - len(going) + 1
        if (attacker := standings[seat].last_attacker) is not None:
            standings[attacker].knockouts += 1
