PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --only-binary :all: --constraint constraints.txt
FOR_SITE := .venv/.for-site
FOR_TESTS := .venv/.for-tests

# Material prints a notice about its successor at every start; docs/about/architecture.md covers it.
export NO_MKDOCS_2_WARNING := 1
# The libraries are installed uncompiled. If Python kept no bytecode, each worker would compile them.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: site offline serve figures test sweep lint clean

site: $(FOR_SITE)
	$(BIN)/mkdocs build
	@echo "The site is in site/. To view it, run this and open http://127.0.0.1:8000/"
	@echo "    make serve"

# A copy that needs no server.
offline: $(FOR_SITE)
	$(BIN)/mkdocs build --no-directory-urls --site-dir offline
	@echo "To view it, open offline/index.html in a browser."

serve: $(FOR_SITE)
	$(BIN)/mkdocs serve

figures: $(FOR_SITE)
	$(BIN)/python scripts/regenerate_figures.py

test: lint
	$(BIN)/pytest -n auto --dist worksteal

# Every whole page in the browser, on a dark phone and a light desktop; every printable view; every
# page's listings, as a reader pastes them; and a sample of planted slips.
sweep: $(FOR_TESTS)
	$(BIN)/pytest -n auto --dist worksteal -m sweep

lint: $(FOR_TESTS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

clean:
	rm -rf site offline figures .cache

# pip uses one core, so two of it make a start, on large libraries that share no dependency.
$(BIN)/python:
	$(PYTHON) -m venv .venv
	printf '%s\n' mkdocs-material 'scipy fonttools gmpy2 pillow' | xargs -L 1 -P 2 $(INSTALL)

$(FOR_SITE): pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

$(FOR_TESTS): $(FOR_SITE)
	$(INSTALL) --editable '.[dev]'
	touch $@
