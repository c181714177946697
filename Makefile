# Each target sets up what it needs, in .venv. Pass arguments with: make play ARGS="play --mode zen"
# The Python is the first supported one that is found, unless you set PYTHON.
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: play test lint bench reference dist test-windows dist-windows

play: .venv/.play
	$(BIN)/quadfall $(ARGS)

test: .venv/.dev
	@sh tools/system_packages.sh
	@$(BIN)/python -m compileall -q game
	$(BIN)/python -m pytest -q -n 2 --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.bench
	@sh tools/system_packages.sh
	$(BIN)/python -m benchmarks $(ARGS)

reference: .venv/.play
	$(BIN)/python tools/make_reference.py

dist: .venv/.dist
	@sh tools/system_packages.sh
	$(BIN)/python tools/standalone/build.py
	$(BIN)/python -m tools.standalone.smoke $(ARGS)

test-windows: .venv/.dev build/wine/.ready
	$(BIN)/python -m tools.wine.run test $(ARGS)

dist-windows: .venv/.dist build/wine/.ready
	$(BIN)/python -m tools.wine.run dist

# A .venv in which the install never finished, as with an unsupported Python, is made afresh.
.venv/.play: pyproject.toml constraints.txt
	@test -e $@ || { python=$$(sh tools/find_python.sh $(PYTHON)) && "$$python" -m venv --clear .venv; }
	$(PIP) --editable .
	@touch $@

.venv/.dev .venv/.bench .venv/.dist: .venv/.play
	$(PIP) --editable ".[$(patsubst .%,%,$(@F))]"
	@touch $@

build/wine/.ready: tools/wine/set_up.sh .venv/.play
	sh tools/wine/set_up.sh $(BIN)/python
	@touch $@
