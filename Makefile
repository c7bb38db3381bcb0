PYTHON ?= python3
BIN := .venv/bin
# The tests run side by side, so a library that took every core would slow them all.
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

.PHONY: run papers test benchmark pins

run: .venv/ready
	$(BIN)/chemocast run

papers: .venv/ready
	$(BIN)/chemocast run papers

test: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(ONE_THREAD) $(BIN)/pytest --numprocesses auto --dist worksteal

benchmark: .venv/ready
	$(BIN)/python benchmarks/speed.py

# Pin the newest versions that pyproject.toml allows. Needs uv.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --upgrade \
		--no-annotate --no-header --quiet --output-file envs/requirements.txt

.venv/ready: envs/requirements.txt pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit("chemocast needs Python 3.11 or later" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement envs/requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
