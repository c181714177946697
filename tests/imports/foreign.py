"""Writes small replays in other games' formats."""

import base64
import json
import string

SEED = 1272374137  # TETR.IO deals TLOJSIZ from it.

# T, L, O and J fill the lowest row, from left to right.
ONE_ROW = [
    *["moveLeft"] * 3, "hardDrop",
    "hardDrop",
    *["moveRight"] * 2, "hardDrop",
    "rotateCCW", *["moveRight"] * 5, "hardDrop",
]  # fmt: skip
AFTER_ONE_ROW = [".........J", ".T...LOO.J"]


def taps(keys, first=10):
    """Each key is down for one frame in every five."""
    return [
        {"frame": first + 5 * index + up, "type": kind, "data": {"key": key, "subframe": 0}}
        for index, key in enumerate(keys)
        for up, kind in enumerate(("keydown", "keyup"))
    ]


def garbage(frame, rows):
    attack = {"type": "garbage", "amt": rows, "cid": 1, "ackiid": 0}
    return [
        {"frame": frame, "type": "ige", "data": {"type": kind, "data": attack}}
        for kind in ("interaction", "interaction_confirm")
    ]


def board(events, blocks, lines=0, **options):
    last = events[-1]["frame"] + 10
    usual = {"version": 19, "seed": SEED, "handling": {"das": 10, "arr": 2, "sdf": 6}}
    return {
        "frames": last,
        "events": [*events, {"frame": last, "type": "end", "data": {}}],
        "options": usual | options,
        "results": {"stats": {"piecesplaced": blocks, "lines": lines}},
    }


def solo(keys=ONE_ROW, blocks=4, lines=1, **options):
    return {"ts": "2025-03-01T12:00:00.000Z", "replay": board(taps(keys), blocks, lines, **options)}


def in_the_old_layout(document):
    new = document["replay"]
    *events, end = new["events"]
    full = {"frame": 0, "type": "full", "data": {"options": new["options"]}}
    events = [full, *events, end | {"data": {"export": new["results"]}}]
    return {"ts": document["ts"], "data": {"frames": new["frames"], "events": events}}


def match(first="Ann", second="Bo"):
    """Two rounds, with the players in another order in the second.

    The first player clears a row. The second takes three rows, and drops two blocks.
    """
    clears = board(taps(ONE_ROW), 4, 1, username=first, hasgarbage=True)
    events = [*garbage(1, 3), *taps(["hardDrop"] * 2, 60)]
    suffers = board(events, 2, username=second, hasgarbage=True)
    rounds = [[clears, suffers], [suffers, clears]]
    return {"replay": {"rounds": [[{"replay": each} for each in boards] for boards in rounds]}}


LEFT_WALL, HARD_DROP, GARBAGE, SOLID = 2, 7, 11, 12


def jstris(actions=((LEFT_WALL,), (HARD_DROP,), (GARBAGE, 2, 9)), **header):
    """A practice game, whose first block is an I."""
    bits = ""
    for index, (kind, *arguments) in enumerate(actions, start=1):
        bits += f"{100 * index % 4094:012b}{kind:04b}"
        bits += f"{arguments[0]:05b}{arguments[1]:04b}" if arguments else ""
    bits += "1" * (16 + -len(bits) % 8)
    packed = base64.b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()
    usual = {"v": 3.3, "seed": "c07yl8j", "softDropId": 4, "m": 2 << 16}
    times = {"gameStart": 1_700_000_000_000, "gameEnd": 1_700_000_000_000 + 100 * len(actions)}
    return {"c": usual | times | header, "d": packed}


def lz_text(codes):
    """Write these (number, width) pairs as LZ-string text."""
    bits = "".join(f"{number:0{width}b}"[::-1] for number, width in codes)
    bits += "0" * (-len(bits) % 6)
    letters = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+-"
    return "".join(letters[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))


def as_pasted(document):
    """Spell out every letter. That compresses nothing, but is valid."""
    codes = []
    size = 3
    for index, letter in enumerate(json.dumps(document)):
        codes += [(0, size.bit_length()), (ord(letter), 8)]
        size += 2 if index else 1
    return lz_text([*codes, (2, size.bit_length())])


def lz_bomb():
    """Each code repeats the last output with one more letter, 200 MB in all."""
    codes = [(0, 2), (ord("a"), 8), *((size, size.bit_length()) for size in range(4, 20_000))]
    return lz_text([*codes, (2, (20_000).bit_length())])
