"""Reads the replays of TETR.IO. They hold keys, so its rules are played again here, exactly.

Times are in its frames, which are as long as our ticks. The arithmetic is in floats, and its order
must stay as it is, because a rounding decides where a block lands.
"""
