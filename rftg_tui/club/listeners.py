"""Telling many that something has changed."""

import logging
from collections.abc import Callable

_log = logging.getLogger(__name__)


def call_each(listeners: list[Callable[[], None]]) -> None:
    """One that fails must not keep the news from the others."""
    for listener in list(listeners):
        try:
            if listener in listeners:
                listener()
        except Exception:
            _log.exception("a listener failed")
