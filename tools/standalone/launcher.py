"""The first thing that the standalone app runs."""

import multiprocessing

from game.__main__ import run

if __name__ == "__main__":
    multiprocessing.freeze_support()  # Or the bot's process would run the command line again.
    run()
