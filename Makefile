# Every target sets up what it needs in .venv. Python 3.11 or later is all that must be there,
# but for lint and js, which also need Node 20.19 or later, and npm.
PYTHON ?= python3
BIN := .venv/bin
PLATFORMS ?= linux-x86_64 linux-aarch64 macos-x86_64 macos-aarch64 windows-x86_64
ON_ALL_CORES := --numprocesses auto --maxprocesses 4 --dist loadfile
# These test the compiler, C and the browser, on which the versions of Python's libraries have no effect.
WITHOUT_LIBRARIES := tests/c tests/engine tests/javascript tests/project/test_training.py \
	tests/views/test_firefox.py tests/views/test_page.py tests/views/test_page_engine.py
# The tests start hundreds of Pythons, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo engine c wheels try-wheels test test-lowest lint js notebooks benchmark clean

demo: .venv/with-nothing
	$(BIN)/noguess generate 8x8/10 --start 3,3 --output .venv/demo.txt --force
	@cat .venv/demo.txt
	$(BIN)/noguess verify .venv/demo.txt --engine sat

# Builds what has changed, for this processor. With ALL=1, for every processor of this platform.
engine: .venv/with-engine
	$(BIN)/python -m compiler $(if $(ALL),--all)

# Leaves the C library in build/c/. With TARGET=android-aarch64 and so on, in a folder below that.
c: .venv/with-engine
	$(BIN)/python -m compiler.c_library $(TARGET)

# Leaves a wheel for each platform in dist/.
wheels: .venv/with-dev
	for platform in $(PLATFORMS); do \
		NOGUESS_PLATFORM=$$platform $(BIN)/python -m build --wheel --no-isolation || exit; \
	done

# Runs the Arm and Windows wheels. It needs micromamba, and Debian's qemu-user, libc6-arm64-cross and wine.
try-wheels: .venv/with-dev
	.ci/try-wheels

test: .venv/with-dev engine
	$(BIN)/pytest $(ON_ALL_CORES)

# The tests again, with the oldest version of each library that pyproject.toml allows.
test-lowest: .venv/with-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct \
		--editable ".[cluster,gym,parquet,replays,research]"
	$(BIN)/uv pip install --quiet --python .venv/lowest hypothesis pytest pytest-xdist
	.venv/lowest/bin/pytest $(ON_ALL_CORES) $(addprefix --ignore=,$(WITHOUT_LIBRARIES))

lint: .venv/with-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m compiler.javascript --check
	npm run --silent lint

# Rebuilds the npm package and the page's engine. This alone needs wasm-opt (in Debian: binaryen).
js: .venv/with-dev node_modules
	$(BIN)/python -m compiler.javascript

notebooks: .venv/with-dev engine
	NOTEBOOKS_SMALL=1 $(BIN)/pytest --nbmake notebooks

benchmark: .venv/with-benchmarks engine
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf .venv build dist node_modules solver/noguess/engine/native/compiled

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One stamp for each extra of pyproject.toml that has been installed.
.venv/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".$(if $(filter nothing,$*),,[$*])"
	@touch $@ $(if $(filter dev benchmarks,$*),.venv/with-engine)
