from tests.saves.conftest import examples, rftg  # noqa: F401
