from tests.forum.conftest import layout  # noqa: F401
