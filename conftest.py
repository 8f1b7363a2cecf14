"""Settings shared by the tests and the doctests."""

import logging
import os

import networkx as nx
import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import gsptutor as gt

# For the workers and kernels that the tests start. BLAS threads would fight over the cores, and
# pages of full size take minutes: benchmarks/commands.py builds those.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("GSPTUTOR_HTML_BYTES", "20000")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Give a lesson's claims to one worker, which then runs that lesson only once."""
    for item in items:
        if item.path.name.startswith("test_claims"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(autouse=True)
def _doctest_names(doctest_namespace):
    doctest_namespace.update(gt=gt, np=np, nx=nx)


@pytest.fixture(autouse=True)
def _no_error_in_a_callback(caplog):
    """An explorer shows and logs an error in a callback, where pytest would otherwise miss it."""
    yield
    records = caplog.get_records("call")
    errors = [r for r in records if r.name == "gsptutor" and r.levelno >= logging.ERROR]
    assert not errors, errors[0].getMessage()


@pytest.fixture
def full_pages(monkeypatch):
    """Export as many states as users get."""
    monkeypatch.delenv("GSPTUTOR_HTML_BYTES")


@pytest.fixture(scope="module")
def browser():
    from tests.browser import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error or a request to another machine."""
    from tests.browser import watched_page

    page = watched_page(browser)
    yield page
    faults = list(page.faults)
    page.context.close()
    assert not faults
