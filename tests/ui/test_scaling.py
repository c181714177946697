"""The real command on a scaled display."""

import pytest
from PIL import Image, ImageChops

from tests.desktop import Desktop, wait_for
from tests.helpers import playing


def drawn_at(player, size):
    """The top screen, drawn straight into so many pixels, with no window or scaling between."""
    window = player.window
    target = window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)])
    player.app.canvas.resize(size)
    player.app.canvas.forget()
    with target.activate():
        window.show_frame()
    return Image.frombytes("RGB", size, target.read(components=3), "raw", "RGB", 0, -1)


def difference(first, second):
    return max(most for _, most in ImageChops.difference(first, second).getextrema())


def wait_to_see(desktop, picture):
    wait_for(lambda: desktop.size_of_window() == picture.size, f"a window of {picture.size}")
    # A pixel's last bit may be rounded differently off screen.
    wait_for(lambda: difference(desktop.screenshot(), picture) <= 2, "the picture")
    desktop.focus(desktop.window())


@pytest.mark.parametrize(
    ("dpi", "screen", "first_size"),
    [
        ("96", (1920, 1080), (1280, 720)),
        ("120", (2048, 1152), (1600, 900)),
        ("144", (1920, 1080), (1574, 886)),  # 150% of the usual size would fill the screen.
        ("192", (2560, 1440), (2099, 1181)),
        ("115.2", (1366, 768), (1120, 630)),
    ],
)
def test_a_scaled_display_shows_every_pixel_and_takes_clicks(
    player, tmp_path, request, dpi, screen, first_size
):
    inside_help = player.widget("help").rect.grown(-8)[:2]  # in a window 720 high
    player.click("help")
    windowed, fullscreen = drawn_at(player, first_size), drawn_at(player, screen)
    desktop = Desktop("{}x{}".format(*screen))
    request.addfinalizer(desktop.close)
    desktop.set_dpi(dpi)
    with playing(desktop, tmp_path):
        assert desktop.size_of_window() == first_size
        desktop.click(*(units * first_size[1] / 720 for units in inside_help))
        wait_to_see(desktop, windowed)
        for picture in (fullscreen, windowed):
            desktop.tap("F11")
            wait_to_see(desktop, picture)
