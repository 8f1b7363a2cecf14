"""Settings shared by the tests and the doctests."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import gsptutor as gt

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _doctest_names(doctest_namespace):
    doctest_namespace.update(gt=gt, np=np, nx=nx)
