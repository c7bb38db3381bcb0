PYTHON ?= python3
CONDA ?= micromamba
RSCRIPT ?= .venv/r/bin/Rscript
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

benchmark: .venv/ready $(RSCRIPT)
	RSCRIPT=$(RSCRIPT) $(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/screens.py

.venv/r/bin/Rscript: | .venv/ready
	$(CONDA) env create --yes --quiet --prefix $(CURDIR)/.venv/r --file envs/benchmark.yaml

# Pin the newest versions that pyproject.toml allows. Needs uv.
pins:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --upgrade \
		--no-annotate --no-header --quiet --output-file envs/requirements.txt
	{ sed '/- pip:/q' envs/chemocast.yaml; sed 's/^/      - /' envs/requirements.txt; } > envs/chemocast.new
	mv envs/chemocast.new envs/chemocast.yaml

.venv/ready: envs/requirements.txt pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit("chemocast needs Python 3.11 or later" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement envs/requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
