"""Wine 8 on Xvfb shows nothing of OpenGL in a child window, so this draws on its parent.

It is a mod, so that even the standalone app can be looked at without holding a workaround.
"""

import ctypes

from pyglet.libs.win32 import _user32

get_dc = _user32.GetDC
_user32.GetDC = lambda hwnd: get_dc((hwnd and ctypes.windll.user32.GetParent(hwnd)) or hwnd)


def setup(mod):
    pass
