BIN := .venv/bin

.PHONY: setup demo run test lint

setup: .venv/installed
	$(BIN)/fiveby setup

demo: setup
	$(BIN)/fiveby demo

run: setup
	$(BIN)/fiveby run

test: .venv/dev-installed setup
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 3

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml constraints.txt
	deploy/install.sh
	touch $@

.venv/dev-installed: .venv/installed
	deploy/install.sh dev
	touch $@
