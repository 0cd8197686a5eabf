PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CONSTRAINTS := .ci/constraints.txt
INSTALL := install -q --constraint $(CONSTRAINTS)

.PHONY: build test lint docs pictures bench constraints clean

build: $(VENV)/.run
	$(BIN)/madminute build raw --out build

test: $(VENV)/.test
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.test $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.run
	$(BIN)/python tests/support/generate_docs.py

pictures: $(VENV)/.test
	$(BIN)/python tests/support/manual_images.py

# One environment holds only what users install, since pandera loads hypothesis and Beautiful Soup loads chardet if
# they find them. Frictionless has another.
bench:
	$(PYTHON) -m venv $(VENV)/bench
	$(VENV)/bench/bin/pip $(INSTALL) --editable .
	$(PYTHON) -m venv $(VENV)/peers
	$(VENV)/peers/bin/pip install -q 'frictionless[excel]>=5.18'
	$(VENV)/bench/bin/python -m compileall -q pipeline schemas templates
	PATH="$(abspath $(VENV))/peers/bin:$$PATH" $(VENV)/bench/bin/python tests/benchmarks/run.py $(ARGS)

# Pins the newest allowed versions, in one file for every supported Python and system. Run .ci/run before committing it.
constraints:
	$(PYTHON) -m venv $(VENV)/uv
	$(VENV)/uv/bin/pip install -q uv
	$(VENV)/uv/bin/uv pip compile -q --upgrade --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		--output-file $(CONSTRAINTS) pyproject.toml

clean:
	rm -rf $(VENV) build/* build/.madminute.json

$(VENV)/.run: pyproject.toml $(CONSTRAINTS)
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip $(INSTALL) --editable .
	touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: $(VENV)/.run
	$(BIN)/pip $(INSTALL) --editable '.[$*]'
	touch $@
