PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
UV := .uv/bin/uv

.PHONY: serve test test-slow lint install constraints

serve: $(INSTALLED)
	@$(BIN)/politigraph serve $(ARGS)

test: $(INSTALLED)
	$(BIN)/pytest $(ARGS)

test-slow: $(INSTALLED)
	$(BIN)/pytest -m slow $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/basedpyright

install: $(INSTALLED)

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet --disable-pip-version-check uv

# uv finds the Python that .python-version names, or downloads it.
.venv/pyvenv.cfg: .python-version | $(UV)
	$(UV) venv --clear --quiet .venv

# uv shows progress and keeps finished downloads, so an interrupted install picks up where it stopped.
$(INSTALLED): .venv/pyvenv.cfg pyproject.toml constraints.txt | $(UV)
	$(UV) pip install --python $(BIN)/python --compile-bytecode --constraint constraints.txt --editable '.[dev]'
	touch $@

# Moves the tested versions to the newest that pyproject.toml allows.
constraints: | $(UV)
	$(UV) pip compile pyproject.toml --extra dev --universal --upgrade \
		--no-header --no-annotate --quiet --output-file constraints.txt
