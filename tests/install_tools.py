"""Install the programs that the tests drive and pip does not bring: Chromium and Caddy.

And a textbook's data, which is not ours to ship.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.harness import installed_chromium

ISLP = Path(sys.prefix) / "share" / "islp"  # off the import path: only its CSV files are read


def islp_data():
    """Without the package's dependencies, which include PyTorch."""
    if not ISLP.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
        subprocess.run([*pip, "--target", ISLP, "ISLP==0.6.0"], check=True)
    return ISLP / "ISLP" / "data"


def install():
    islp_data()
    programs = ("chromium", "chromium-headless-shell", "caddy")
    missing = [name for name in programs if not shutil.which(name)]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-q"], check=True)
        subprocess.run(["apt-get", "install", "-qy", *missing], check=True)
    elif not installed_chromium():  # without Caddy, only the proxy's test is skipped
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
