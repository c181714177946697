"""Why a file is not imported, and the limits on what is."""

from game.base.language import later, tr

MOST_BYTES = 20_000_000
"""This limits a file, and also the text that it unpacks to."""
MOST_MINUTES = 240
"""The minutes and the blocks of all of a file's boards are added up."""
MOST_BLOCKS = 20_000
MOST_ROUNDS = 99


class Refusal(Exception):
    """It is translated only when it is shown, since a worker process knows no language."""

    def __init__(self, template: str, values: dict[str, object] | None = None) -> None:
        super().__init__(template, values)
        self._template = template
        self._values = values or {}

    def __str__(self) -> str:
        return tr(self._template).format(**self._values)


def damaged(detail: str) -> Refusal:
    return Refusal(later("the replay is damaged ({reason})"), {"reason": detail[:120]})


def not_a_replay() -> Refusal:
    return Refusal(later("this is not a replay of TETR.IO or Jstris, or it is cut short"))


def unsupported(name: str, value: object) -> Refusal:
    text = later("Quadfall cannot reproduce a game that has {name} = {value}")
    return Refusal(text, {"name": name[:40], "value": repr(value)[:40]})


def too_large() -> Refusal:
    text = later("it holds more than the limit of {count} MB")
    return Refusal(text, {"count": MOST_BYTES // 1_000_000})


def too_long() -> Refusal:
    text = later("it is over the limit of {minutes} minutes, {blocks:,} blocks or {rounds} rounds")
    return Refusal(text, {"minutes": MOST_MINUTES, "blocks": MOST_BLOCKS, "rounds": MOST_ROUNDS})
