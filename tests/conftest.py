import gc
import logging
import time
from functools import partialmethod

import pytest
from textual.app import App

from rftg_tui.ui import app


def pytest_collection_finish():
    """The collector would otherwise walk all the modules and tests after every few apps."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own and an English UTF-8 locale."""
    monkeypatch.setenv("RFTG_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def toasts(monkeypatch):
    """Textual hides toasts from tests unless it is asked. A busy machine must not miss one."""
    monkeypatch.setitem(app._NOTICE_SECONDS, "information", 60)
    monkeypatch.setattr(App, "run_test", partialmethod(App.run_test, notifications=True))


@pytest.fixture
def errors():
    """What is logged as errors. A test that expects some must clear them."""
    logged = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: logged.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield logged
    logging.getLogger().removeHandler(handler)
    assert not logged


@pytest.fixture
def zone(monkeypatch):
    """Sets the time zone of this process, as `TZ` names it."""

    def set_zone(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield set_zone
    monkeypatch.undo()
    time.tzset()
