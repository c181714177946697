"""Picks the moves at which a game went wrong."""

from collections.abc import Iterator, Sequence

from game.features.coach.verdict import MISTAKE, Graded

NEAR_BLOCKS = 2
KNOCK_ON = 0.25
"""This part of the loss of the moves just after a mistake is put down to that mistake."""


def costliest(blocks: Sequence[Graded]) -> list[Graded]:
    """Return one move for each time that the game went wrong, the worst first."""
    ranked = []
    for episode in _episodes(blocks):
        worst = max(episode, key=lambda block: block.verdict.loss)
        cause = next((block for block in episode if block.verdict.loss >= MISTAKE), worst)
        others = sum(block.verdict.loss for block in episode if block is not cause)
        ranked.append(
            (cause.verdict.loss >= MISTAKE, cause.verdict.loss + KNOCK_ON * others, cause)
        )
    return [cause for *_, cause in sorted(ranked, key=lambda each: each[:2], reverse=True)]


def _episodes(blocks: Sequence[Graded]) -> Iterator[list[Graded]]:
    """Group the flawed moves that are so close together that they have one cause."""
    episode: list[Graded] = []
    for block in blocks:
        if not block.verdict.is_flawed:
            continue
        if episode and not _is_near(episode[0], block):
            yield episode
            episode = []
        episode.append(block)
    if episode:
        yield episode


def _is_near(first: Graded, later: Graded) -> bool:
    return later.turn.round == first.turn.round and later.number - first.number <= NEAR_BLOCKS
