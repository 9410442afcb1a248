BIN := .venv/bin

.PHONY: setup demo play run browser test lint

setup: .venv/installed
	$(BIN)/fiveby setup

demo: setup
	$(BIN)/fiveby demo

play: .venv/playable
	$(BIN)/fiveby play

run: setup
	$(BIN)/fiveby run

# If no Chromium can be had, the tests that need one are skipped, and pytest's summary says so.
browser: .venv/dev-installed
	-$(BIN)/python -m tests.features.own_mini.web.chromium

test: .venv/dev-installed setup browser
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 3 -rfEs

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/playable: pyproject.toml constraints.txt deploy/play.txt
	deploy/install.sh play
	touch $@

.venv/installed: pyproject.toml constraints.txt
	deploy/install.sh
	touch $@

.venv/dev-installed: .venv/installed
	deploy/install.sh dev
	touch $@
