"""Finding a Chromium for the page's tests. As a program, it gets one if there is none, and fails if it cannot."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
MISSING = "No Chromium was found, so the page is not tested in a browser. Install one, or name it in CHROMIUM."


def find(playwright):
    names = (os.environ.get("CHROMIUM", ""), *NAMES, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def get():
    """Debian's for root, as in a container or CI. Anyone else gets Playwright's, which goes in their own cache."""
    if os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-qq", "--no-install-recommends", "chromium", "fonts-liberation"])
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            get()
        sys.exit(0 if find(playwright) else MISSING)
