# Each target sets up what it needs, in .venv. Pass arguments with: make play ARGS="play --mode zen"
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: play test lint bench reference

play: .venv/.play
	$(BIN)/quadfall $(ARGS)

test: .venv/.dev
	@sh tools/system_packages.sh
	$(BIN)/python -m pytest -q -n 2 $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	@sh tools/system_packages.sh
	$(PIP) --editable ".[bench]"
	$(BIN)/python -m benchmarks $(ARGS)

reference: .venv/.play
	$(BIN)/python tools/make_reference.py

.venv/.play: pyproject.toml constraints.txt
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) --editable .
	@touch $@

.venv/.dev: .venv/.play
	$(PIP) --editable ".[dev]"
	@touch $@
