import signal
from dataclasses import replace

import pytest
from helpers import CAN_CONFINE
from hypothesis import HealthCheck, settings

from snake_dummy._check import session
from snake_dummy._check.explain import probe

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def save(tmp_path):
    def save(source, name="my solution.py", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(source.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture(autouse=True)
def no_step_of_an_explanation_fails_unseen(monkeypatch):
    """A report leaves out a step that fails, which would hide a fault of ours."""
    monkeypatch.setattr(probe, "step_failed", raise_again)


@pytest.fixture(autouse=True, scope="session")
def our_own_solutions_are_trusted_where_there_is_no_sandbox():
    usual = session.Settings
    with pytest.MonkeyPatch.context() as patch:
        if not CAN_CONFINE:
            patch.setattr(session, "Settings", lambda *given: replace(usual(*given), sandbox=False))
        yield


def raise_again(step):
    raise
