"""Chooses who gets each seat's attacks. Reads NextAim, Stack and Standing; writes Target."""

import esper

from game.api import NextAim, Playing, Seat, Stack, Standing, Target, Tick, each

AIMS = ("random", "attackers", "weakest", "leaders")
RETARGET_TICKS = 5 * 60


class TargetSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        playing = each(Seat, Target, Playing)
        # Stop if only one team is left. Teams sit together, so comparing the two ends is enough.
        if not playing or playing[0][1].team == playing[-1][1].team:
            return
        numbers = {seat.number for _, seat, _, _ in playing}
        asked = [event.seat for event in tick.events(NextAim)]
        for _, seat, target, _ in playing:
            if seat.number in asked:
                presses = asked.count(seat.number)
                target.aim = AIMS[(AIMS.index(target.aim) + presses) % len(AIMS)]
            # The seats take turns, so that they do not all change on one tick.
            is_due = (tick.now + seat.number) % RETARGET_TICKS == 0
            if is_due or seat.number in asked or target.seat not in numbers:
                target.seat = tick.random("quadfall.match").choice(candidates(seat, target.aim))


def candidates(seat: Seat, aim: str) -> list[int]:
    """Return the numbers of the opponents that suit this aim."""
    rivals = {other.number: e for e, other, _ in each(Seat, Playing) if other.team != seat.team}

    def aims_at_us(number: int) -> bool:
        return esper.component_for_entity(rivals[number], Target).seat == seat.number

    def danger(number: int) -> int:
        stack = esper.component_for_entity(rivals[number], Stack)
        return stack.height + stack.waiting

    def knockouts(number: int) -> int:
        return esper.component_for_entity(rivals[number], Standing).knockouts

    if aim == "attackers":
        return list(filter(aims_at_us, rivals)) or list(rivals)
    if aim == "weakest":
        return [max(rivals, key=danger)]
    if aim == "leaders":
        return [max(rivals, key=knockouts)]
    return list(rivals)
