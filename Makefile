# Every target sets up what it needs in .venv. Python 3.11 or later is all that must be there.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint notebooks benchmark clean

demo: .venv/with-nothing
	$(BIN)/noguess generate 8x8/10 --start 3,3 --output .venv/demo.txt --force
	@cat .venv/demo.txt
	$(BIN)/noguess verify .venv/demo.txt --engine sat

test: .venv/with-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: .venv/with-dev
	NOTEBOOKS_SMALL=1 $(BIN)/pytest --nbmake notebooks

benchmark: .venv/with-benchmarks
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf .venv build dist

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One stamp for each extra of pyproject.toml that has been installed.
.venv/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".$(if $(filter nothing,$*),,[$*])"
	@touch $@
