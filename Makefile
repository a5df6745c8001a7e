# Every target sets up what it needs, in .venv.

PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench libraries

run: .venv/.app libraries
	$(BIN)/python main.py $(ARGS)

test: .venv/.dev libraries
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

bench: .venv/.dev libraries
	@sh .ci/install-packages xvfb xauth
	$(BIN)/python -m tests.benchmarks $(ARGS)

libraries: | $(BIN)/pip
	@sh .ci/install-packages fonts-dejavu-core $$($(BIN)/python -c 'from gui.display import PACKAGES; print(PACKAGES)')

.venv/.app: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.app

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'Boundary Lab needs Python 3.11 or newer. Name one like this: make PYTHON=python3.12' >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
		sh .ci/install-packages $$($(PYTHON) -c 'import sys; print("python3.%d-venv" % sys.version_info[1])')
	$(PYTHON) -m venv .venv
