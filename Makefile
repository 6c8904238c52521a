# Where python3 is newer than our libraries' wheels, the version in .python-version may be beside it.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
BIN := .venv/bin

.PHONY: run test quick lint benchmark catalogues requirements

run: .venv/run-ready
	$(BIN)/gbviz $(ARGS)

test: lint
	$(BIN)/python -m tests.install_tools
	$(BIN)/python -c "from gbviz.models.warm_up import compile_kernels; compile_kernels()"
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

quick: lint
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m "not slow" $(ARGS)

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno lint -q gbviz benchmarks
	$(BIN)/deno fmt -q --check gbviz benchmarks

benchmark: .venv/test-ready
	$(BIN)/python -m tests.install_tools
	$(BIN)/python -m benchmarks $(ARGS)

catalogues: .venv/run-ready
	$(BIN)/python -m gbviz.language.catalogues

requirements: .venv/test-ready
	$(BIN)/uv pip compile -q --upgrade --universal --python-version 3.12 --no-annotate \
		--custom-compile-command "make requirements" pyproject.toml -o requirements.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install -c requirements.txt -e ".[xgboost]"
	touch $@

.venv/test-ready: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install -c requirements.txt -e ".[dev]"
	touch $@ .venv/run-ready
