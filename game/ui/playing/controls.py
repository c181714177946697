"""Turns presses into the players' actions, and remembers which key is behind each."""

from game.components.inputs import Edge
from game.rules.ruleset import BLOCK_ACTIONS
from game.session.in_force import InForce
from game.session.session import PERSON, Session
from game.ui.devices.press import Press


class Controls:
    def __init__(self) -> None:
        self._down: dict[object, tuple[int, str]] = {}

    def action_of(
        self, press: Press, in_force: InForce, session: Session, pads: int
    ) -> tuple[int, str] | None:
        """The player and the action that this key or button stands for."""
        two = session.players.count(PERSON) == 2
        if press.pad is not None:
            # With one gamepad between two people, it is the second player's.
            player = min(press.pad + (pads == 1), 1) if two else 0
            return next(
                ((player, a) for a, buttons in in_force.config.pad if press.name in buttons), None
            )
        for name in press.names:
            if two and (sided := in_force.sides.actions.get(name)):
                return int(sided[0]), sided[2:]
            action = in_force.keys.actions.get(name)
            if action and not (two and action in BLOCK_ACTIONS):
                return 0, action
        return None

    def press(
        self, press: Press, session: Session, player: int, action: str, *, deliver: bool
    ) -> None:
        board = session.match.boards[player]
        if deliver:
            if (player, action) in self._down.values():  # A second key for it taps it again.
                board.push(Edge(action, False))
            board.push(Edge(action, True))
        self._down[press.identity] = player, action

    def release(self, press: Press, session: Session) -> None:
        held = self._down.pop(press.identity, None)
        if held and held not in self._down.values():
            session.match.boards[held[0]].push(Edge(held[1], False))

    def deliver_directions(self, session: Session) -> None:
        """When a countdown ends, a direction that is already down counts."""
        for player, action in self._down.values():
            if action in ("left", "right", "soft_drop"):
                session.match.boards[player].push(Edge(action, True))

    def release_all(self, session: Session) -> None:
        self._down.clear()
        for player, board in zip(session.players, session.match.boards, strict=True):
            if player == PERSON:
                board.release_all()
