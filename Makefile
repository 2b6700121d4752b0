PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: play test test-browser lint bench screenshots

play: $(VENV)/.play
	@$(BIN)/rftg

# Where Python is told to write no bytecode, each program that a test starts would compile it anew.
test: $(VENV)/.dev
	@$(BIN)/python -m compileall -q core rftg_tui
	$(BIN)/pytest -q -n auto

# It needs Chromium, OpenSSH, OpenSSL and nginx on the path.
test-browser: $(VENV)/.browser
	$(BIN)/pytest -q tests/browser/test_*.py

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.bench
	@for bench in tests/benchmarks/bench_*.py; do $(BIN)/python $$bench || exit; done

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.screenshots

$(BIN)/pip:
	@command -v $(PYTHON) >/dev/null || { echo "rftg needs Python 3.11 or later, and $(PYTHON) was not found. Name yours: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { echo "rftg needs Python 3.11 or later, and $(PYTHON) is older. Name a newer one: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -m venv $(VENV) || { echo "rftg needs Python's venv module. On Debian and Ubuntu: apt install python3-venv"; exit 1; }

$(VENV)/.play: pyproject.toml | $(BIN)/pip
	@echo "Installing rftg into $(VENV)..."
	@$(PIP) -e . && touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	@echo "Installing rftg and its test tools into $(VENV)..."
	@$(PIP) -e '.[dev]' && touch $@ $(VENV)/.play

$(VENV)/.browser: $(VENV)/.dev
	@$(PIP) -e '.[dev,browser-tests]' && touch $@

$(VENV)/.bench: pyproject.toml | $(BIN)/pip
	@$(PIP) -e '.[dev,bench]' && touch $@ $(VENV)/.dev $(VENV)/.play
