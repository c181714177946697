"""Where the `quadfall` command, `python -m game` and the standalone app all start."""

import gc
import signal
import sys


def run() -> None:
    # There is nothing to tidy up yet, and an import that is interrupted can raise anything.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # Loading makes little garbage, and looking for it would slow the launch.
    from game.cli import main
    from game.features import install_features

    install_features()
    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGINT, interrupt)
    if hasattr(sys.stdout, "reconfigure"):  # Its encoding may have no Chinese.
        sys.stdout.reconfigure(errors="backslashreplace")
    main(prog_name="quadfall")


if __name__ == "__main__":
    run()
