"""What differs between Linux, Windows and macOS, in a file each. PLATFORM is the one in use.

These files import pyglet only inside their methods, because they also have to show the error
when pyglet cannot be loaded.
"""

import sys

from game.ui.platforms.linux import Linux
from game.ui.platforms.macos import MacOS
from game.ui.platforms.platform import Platform
from game.ui.platforms.windows import Windows

PLATFORM: Platform = {"win32": Windows, "darwin": MacOS}.get(sys.platform, Linux)()
