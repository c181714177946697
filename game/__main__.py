"""`python -m game` is the `quadfall` command."""

from game.cli import main

if __name__ == "__main__":
    main(prog_name="quadfall")
