PYTHON ?= python3
SIZE ?= 1k
ARGS ?=
TESTS ?= -n 2 --dist loadfile
LOWEST := build/lowest
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
EXTRAS = $(shell sed -n 's/.*"roomspace\[\(.*\)\]".*/\1/p' pyproject.toml | tr , ' ')
FOLDERS := api calculi cli core envs evaluation output pipeline render scenes solver tasks

.PHONY: dataset benchmark install test test-lowest lint types bench docs priors catalogue

dataset: .venv/core-installed
	$(BIN)/roomspace build --size $(SIZE) --out out/roomspace-$(SIZE) $(ARGS)

benchmark: .venv/core-installed
	$(BIN)/roomspace build --preset benchmark --out out/roomspace-benchmark $(ARGS)

install: .venv/all-installed

test: install
	$(BIN)/pytest $(TESTS)

# The same, with each dependency at the floor that pyproject.toml gives it, and today's test tools.
test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/pytest $(TESTS)

lint: install types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache

# mypy cannot follow the mapping from top-level folders to one package, so links spell it out.
types: install
	mkdir -p build/typing/roomspace
	for folder in $(FOLDERS); do ln -sfn ../../../$$folder build/typing/roomspace/$$folder; done
	cd build/typing && ../../$(BIN)/mypy --config-file ../../pyproject.toml -p roomspace

# Run these on an otherwise idle machine.
bench: install
	for name in build room solver solver_domains solver_scaling render multiview tour suites training envs; do \
		$(BIN)/python benchmarks/$$name.py || exit; echo; done

docs: install
	for name in calculi columns environments gallery questions; do $(BIN)/python docs/generate/$$name.py || exit; done

priors: install
	$(BIN)/python tools/priors.py
	$(BIN)/python tools/story_priors.py

catalogue: install
	$(BIN)/python -m pip download --quiet --no-deps --dest build/procthor procthor==0.0.1.dev2
	$(BIN)/python tools/catalogue.py build/procthor

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core-installed: pyproject.toml | $(BIN)/python
	$(PIP) --editable .
	touch $@

# pip takes minutes to match boto3 with aiobotocore, and uv seconds. But uv reads no pip.conf.
.venv/all-installed: pyproject.toml | $(BIN)/python
	($(PIP) uv && $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python \
		--editable '.[dev]') || $(PIP) --editable '.[dev]'
	touch $@ .venv/core-installed

$(LOWEST)/installed: pyproject.toml | install
	$(PYTHON) -m venv --clear --without-pip $(LOWEST)
	test -x $(BIN)/uv || $(PIP) uv
	$(BIN)/uv pip compile --quiet --python $(LOWEST)/bin/python --resolution lowest-direct \
		$(EXTRAS:%=--extra %) --output-file $(LOWEST)/floors.txt pyproject.toml
	$(BIN)/uv pip install --quiet --python $(LOWEST)/bin/python \
		--constraint $(LOWEST)/floors.txt --editable '.[dev]'
	touch $@
