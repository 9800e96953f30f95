# Every target sets up what it needs in .venv. Python 3.11 or later is all that must be there,
# but for lint and js, which also need Node 20.19 or later, and npm.
PYTHON ?= python3
BIN := .venv/bin
ON_ALL_CORES := --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: demo test test-lowest lint js notebooks benchmark clean

demo: .venv/with-nothing
	$(BIN)/noguess generate 8x8/10 --start 3,3 --output .venv/demo.txt --force
	@cat .venv/demo.txt
	$(BIN)/noguess verify .venv/demo.txt --engine sat

test: .venv/with-dev
	$(BIN)/pytest $(ON_ALL_CORES)

# The same tests, with the oldest version of each library that pyproject.toml allows.
test-lowest: .venv/with-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct \
		--editable ".[cluster,gym,parquet,replays,research]"
	$(BIN)/uv pip install --quiet --python .venv/lowest hypothesis playwright pytest pytest-xdist
	.venv/lowest/bin/pytest $(ON_ALL_CORES)

lint: .venv/with-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m noguess.javascript --check
	npm run --silent lint

# Rebuilds the npm package and the page's engine. This alone needs wasm-ld and wasm-opt
# (in Debian: lld and binaryen).
js: .venv/with-dev node_modules
	$(BIN)/python -m noguess.javascript

notebooks: .venv/with-dev
	NOTEBOOKS_SMALL=1 $(BIN)/pytest --nbmake notebooks

benchmark: .venv/with-benchmarks
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf .venv build dist node_modules

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One stamp for each extra of pyproject.toml that has been installed.
.venv/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".$(if $(filter nothing,$*),,[$*])"
	@touch $@
