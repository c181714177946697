#!/bin/sh
# On Debian and its relatives, sees that the window tests have an X server, OpenGL and OpenAL.
set -eu
command -v dpkg-query >/dev/null || exit 0

missing=""
for package in xvfb x11-xkb-utils libgl1 libglx-mesa0 libgl1-mesa-dri libglu1-mesa libxrender1 \
    libfontconfig1 libopenal1; do
    dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q "ok installed" ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" -ne 0 ]; then
    echo "The window tests need system packages. Run: sudo apt-get install$missing" >&2
    exit 1
fi
apt-get update -qq
# shellcheck disable=SC2086
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
