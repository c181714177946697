#!/bin/sh
# Prints the first Python here that Quadfall can run on, or says how to get one.
supported='import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))'

for python in ${1:-python3 python3.13 python3.12 python3.11 python}; do
    if "$python" -c "$supported" 2>/dev/null; then
        echo "$python"
        exit 0
    fi
done
echo "Quadfall needs Python 3.11, 3.12 or 3.13, and ${1:-what is here} is not one of those." >&2
echo "Install 3.13 from python.org, or let uv fetch it: uv tool install --python 3.13 ." >&2
exit 1
