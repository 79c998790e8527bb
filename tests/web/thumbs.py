"""Real touches on the controller's page, sent through Chromium's own input pipeline."""

from contextlib import contextmanager

import zxingcpp

from tests.web.browser import PHONE, tab

LEFT_THUMB, RIGHT_THUMB = 170 + 240j, 670 + 240j
RIM = 64


def scan(picture):
    """What a phone's camera would make of it."""
    return next((found.text for found in zxingcpp.read_barcodes(picture)), None)


class Handset:
    def __init__(self, page):
        self.page = page
        self._devtools = page.context.new_cdp_session(page)
        self._fingers = {}

    @property
    def stage(self):
        return self.page.get_attribute("body", "data-stage")

    def sit(self, name):
        self.page.fill("#name", name)
        self.page.tap("#sit .chief")

    def choose_grab_buttons(self):
        for part in ("header [data-tap]", "#manual", "#more .chief"):
            self.page.tap(part)

    def put(self, finger, at, radius=12):
        """Lands the finger with that number, or moves it if it is down."""
        kind = "touchMove" if finger in self._fingers else "touchStart"
        point = {"id": finger, "x": at.real, "y": at.imag, "radiusX": radius, "radiusY": radius}
        self._fingers[finger] = point
        self._send(kind, [*self._fingers.values()])

    def lift(self, *fingers):
        if points := [self._fingers.pop(it) for it in fingers if it in self._fingers]:
            self._send("touchEnd", points)

    def reach(self, side, aim):
        home = (LEFT_THUMB, RIGHT_THUMB)[side]
        if side not in self._fingers:
            self.put(side, home)
        self.put(side, home + aim * RIM)

    def press(self, finger, button):
        box = self.page.locator(f"[data-hold={button}]").bounding_box()
        self.put(finger, complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    def tap(self, button):
        self.press(9, button)
        self.lift(9)

    def _send(self, kind, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@contextmanager
def handset(browser, link, **options):
    with tab(browser, PHONE, **options) as page:
        page.goto(link)
        yield Handset(page)
