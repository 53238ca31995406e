# Each target sets up what it needs in .venv. `make test PYTHON=python3.13` picks the Python that it is made from.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: test lint format docs pieces bench install clean

test: $(INSTALLED)
	$(BIN)/python -m pytest $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: $(INSTALLED)
	$(BIN)/python docs/write_commands.py docs/commands.md
	$(BIN)/python docs/draw_answer.py docs/answer.svg
	$(BIN)/python docs/draw_chart.py docs/chart.svg

pieces: $(INSTALLED)
	$(BIN)/python -c 'from ts_ss_qa.vectors.wordllama import write_piece_table; write_piece_table()'

bench: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --editable '.[bench]'
	$(BIN)/python benchmarks/speed/run.py $(ARGS)

install: $(INSTALLED)

# torch comes first and pinned, so that the tests of training run on one known version. To avoid the gigabytes of a
# GPU build, install a CPU build of that version into the environment beforehand, and it is kept.
$(INSTALLED): pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet torch==2.13.0
	$(BIN)/python -m pip install --quiet --editable '.[dev,train]'
	touch $@

clean:
	rm -rf .venv build dist .hypothesis .*_cache
