import os

import pytest

from benchmarks import harness
from tests.browser.tabs import TabPool
from tests.browser.visitor import Visitor

# A test's page lives for seconds, so optimising its scripts costs more than it saves.
V8 = "--js-flags=--max-opt=1 --min-semi-space-size=32 --single-threaded-gc"
FRUGAL = V8, "--disable-gpu"


@pytest.fixture(scope="session")
def server():
    """GBVIZ_TEST_PORT names an app that is running already on this machine, as in a container."""
    if port := os.environ.get("GBVIZ_TEST_PORT"):
        yield harness.Server(int(port), process=None)
        return
    with harness.streamlit() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with harness.chromium(*FRUGAL) as launched:
        yield launched


@pytest.fixture(scope="session")
def tabs(browser):
    return TabPool(browser)


@pytest.fixture
def visit(tabs, server):
    """Opens links. Afterwards, no page may have shown an error or contacted another host."""
    visitors = []

    def open_link(link="/", url=server.url, prepare=None, **options):
        visitors.append(Visitor(tabs, url, **options))
        if prepare:
            prepare(visitors[-1].page)
        return visitors[-1].open(link)

    yield open_link
    faults = [fault for visitor in visitors for fault in visitor.close()]
    assert not faults
