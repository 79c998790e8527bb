"""Debian's Chromium, kept to the pages under test."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PATIENCE_MS = 60_000  # only ends a test that is stuck
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*",
]
PHONE = {
    "viewport": {"width": 844, "height": 390},
    "is_mobile": True,
    "has_touch": True,
}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def tab(browser, device, locale="en-GB"):
    """With storage of its own. A script's error fails the test, as does a breach of the policy."""
    with browser.new_context(**device, locale=locale) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda it: "Security Policy" in it.text and faults.append(it.text))
        yield page
    assert not faults
