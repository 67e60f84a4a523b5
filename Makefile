PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup run test bounds lint bench

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

run: setup
	$(BIN)/warhost serve

# Without saved bytecode, each of many processes would compile all the source again.
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest \
	--dist loadgroup --no-loadscope-reorder

test: setup
	$(PYTEST) --numprocesses auto

# Tests that between them run every kernel, with each index checked. That takes a second compile.
bounds: setup
	NUMBA_BOUNDSCHECK=1 $(PYTEST) --numprocesses 2 tests/bounds.py \
		tests/rules tests/search tests/studio tests/terrain tests/world tests/shard/test_views.py \
		$(patsubst %,tests/behaviour/test_%.py,control learning odds plays) \
		$(patsubst %,tests/strategy/test_%.py,foresight sieges)

clients/node_modules/installed: clients/package.json
	cd clients && npm install --no-package-lock --no-audit --no-fund --silent
	touch $@

lint: setup clients/node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd clients && npm run --silent check

bench: setup
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[bench]'
	$(BIN)/python -m benchmarks
