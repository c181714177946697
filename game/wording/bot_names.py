"""Names that tell the bots of one match apart."""

from game.base.language import later, tr

ANIMALS = (
    *(later("Otter"), later("Fox"), later("Crane"), later("Panda"), later("Wolf")),
    *(later("Hare"), later("Owl"), later("Seal"), later("Tiger"), later("Deer")),
    *(later("Swift"), later("Bear"), later("Moth"), later("Whale"), later("Hawk")),
    *(later("Mole"), later("Crab"), later("Goat"), later("Frog"), later("Swan")),
)


def nickname(seat: int) -> str:
    """Return a name that no other seat has."""
    lap, index = divmod((seat - 1) % (10 * len(ANIMALS)), len(ANIMALS))
    return f"{tr(ANIMALS[index])} {lap + 1}" if lap else tr(ANIMALS[index])
