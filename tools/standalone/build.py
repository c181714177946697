"""Builds the app for this system, and zips it as dist/Quadfall-SYSTEM.zip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parent.parent.parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
ARCHIVE = ROOT / "dist" / f"Quadfall-{SYSTEM}.zip"
MOST_MEGABYTES = 40


def main() -> None:
    work = ROOT / "build" / SYSTEM
    folders = ["--distpath", str(work / "app"), "--workpath", str(work / "parts")]
    spec = str(Path(__file__).with_name("quadfall.spec"))
    os.environ["ALSOFT_DRIVERS"] = "null"  # PyInstaller imports arcade, which looks for a device.
    PyInstaller.__main__.run(["--noconfirm", "--log-level", "ERROR", *folders, spec])

    ARCHIVE.parent.mkdir(exist_ok=True)
    if SYSTEM == "macos":  # Only ditto keeps the links and the signature of a bundle.
        command = ["ditto", "-c", "-k", "--keepParent", work / "app/Quadfall.app", ARCHIVE]
        subprocess.run(command, check=True)
    else:
        shutil.copy(ROOT / "LICENSE", work / "app/Quadfall/LICENSE.txt")
        shutil.make_archive(str(ARCHIVE.with_suffix("")), "zip", work / "app", "Quadfall")

    megabytes = ARCHIVE.stat().st_size / 1e6
    print(f"{ARCHIVE.relative_to(ROOT)}: {megabytes:.1f} MB")
    if megabytes >= MOST_MEGABYTES:
        sys.exit(f"That is not under {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
