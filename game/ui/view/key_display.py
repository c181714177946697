"""Shows which keys are down in a replay."""

from game.components.board import Controls
from game.components.inputs import Edge
from game.engine.board.timeline import Timeline
from game.rules.ruleset import Rules
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded, ink_on
from game.ui.paint.rect import Rect
from game.ui.view.arrangement import Station
from game.ui.view.layout import hold_box, next_box

LIT_TICKS = 5  # A pressed key stays lit this long, so that even the shortest tap can be seen.
KEYS = (
    (("rotate_ccw", "-90"), ("rotate_180", "180"), ("rotate_cw", "+90")),
    (("hold", "H"), ("hard_drop", "▼"), ("sonic_drop", "▽")),
    (("left", "←"), ("soft_drop", "↓"), ("right", "→")),
)


def keys_down(timeline: Timeline) -> set[str]:
    now = timeline.sim.now
    journal = timeline.recording.journal
    lately = [item for tick in range(now - LIT_TICKS, now) for item in journal.get(tick + 1, ())]
    tapped = {item.action for item in lately if type(item) is Edge and item.down}
    return tapped | timeline.sim.one(Controls).held.keys()


def cap_places(station: Station) -> dict[str, tuple[Rect, str]]:
    place = station.place
    box = hold_box(place).grown(place.k) if station.style == "duel" else next_box(place, 1)
    x = box.x
    pitch = box.w / 3
    bottom = place.frame.bottom
    if station.style == "duel":  # Keep the keys above the tags that count waiting garbage.
        bottom = place.frame.cy + 30 * place.k
    return {
        action: (Rect(x + column * pitch, bottom - (3 - row) * pitch, pitch, pitch).grown(-2), mark)
        for row, keys in enumerate(KEYS)
        for column, (action, mark) in enumerate(keys)
    }


def paint_keys(canvas: Canvas, look: Look, station: Station, timeline: Timeline) -> None:
    down = keys_down(timeline)
    actions = timeline.sim.one(Rules).actions
    for action, (cap, mark) in cap_places(station).items():
        if action in actions:
            fill = look["frame"] if action in down else look.glass
            ink = ink_on(fill) if action in down else look["muted"]
            canvas.box(cap, fill, 6, faded(look["edge"], 0.9))
            size = cap.h * (0.4 if len(mark) > 1 else 0.5)
            canvas.text(mark, cap.cx, cap.cy, size, ink, bold=True, align="centre")
