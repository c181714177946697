"""What either end refuses to go beyond. docs/online.md lists them."""

from game.components.match import MOST_SEATS
from game.rules.timing import TICKS_PER_SECOND

NAME_LETTERS, ROOM_LETTERS, PASSWORD_LETTERS = 24, 40, 100
CLIENT_MESSAGE_BYTES, SERVER_MESSAGE_BYTES = 64_000, 2_000_000
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 100, 1500  # After a cut, all that was missed comes at once.
INPUTS_A_TICK, INPUTS_AT_ONCE = 3, 2000
UNANSWERED_MESSAGES = 3000

CONNECTIONS, CONNECTIONS_OF_ONE_ADDRESS = 1000, 128
ROOMS, SEATS, MEMBERS = 200, MOST_SEATS, 150
BOARDS, BOTS = 200, 128  # in all of a server's matches

GREETING_SECONDS, RESUME_SECONDS = 10, 20
ROUNDS, ROUND_TICKS = 30, 30 * 60 * TICKS_PER_SECOND


class Allowance:
    """Something may be spent at a steady rate, and saved up to a limit."""

    def __init__(self, rate: float, most: float) -> None:
        self._rate, self._most, self._left, self._at = rate, most, most, 0.0

    def spend(self, amount: float, now: float) -> bool:
        """Says whether there was that much."""
        self._left = min(self._most, self._left + self._rate * (now - self._at))
        self._at = now
        if amount > self._left:
            return False
        self._left -= amount
        return True
