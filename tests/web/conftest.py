import pytest

from tests.conftest import skip_without
from tests.web.browser import chromium


@pytest.fixture(scope="module")
def browser():
    """For a module only: Playwright keeps an event loop running on this thread."""
    skip_without("chromium")
    with chromium() as running:
        yield running
