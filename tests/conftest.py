"""Fixtures for what a fresh machine may lack. With RULELEARN_REQUIRE_ALL set, as in CI, none may skip."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def required(found, what):
    if not found:
        (pytest.fail if os.environ.get("RULELEARN_REQUIRE_ALL") else pytest.skip)(f"needs {what}")
    return found


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(os.environ.get("RULELEARN_DATA", Path(__file__).parents[2] / "shared" / "data"))
    required(folder.is_dir(), "the public data sets; set RULELEARN_DATA to their folder")
    return folder.resolve()


@pytest.fixture(scope="session")
def swipl():
    return required(shutil.which("swipl"), "SWI-Prolog (swipl) on PATH")


@pytest.fixture(scope="session")
def chromium():
    return required(shutil.which("chromium") or shutil.which("google-chrome"), "Chromium on PATH")
