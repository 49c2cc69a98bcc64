PYTHON ?= python$(file < .python-version)
BIN := .venv/bin
READY := .venv/installed
SPARK_BIN := .venv-spark/bin
SPARK_READY := .venv-spark/installed
LOWEST := .venv-lowest
TEST_TOOLS = $(shell grep -E '^(hypothesis|jellyfish|pytest|pytest-xdist)==' requirements.txt)
WORKERS ?= 2
PYTEST = pytest --quiet --numprocesses $(WORKERS) --dist loadfile
LONG_BUILDS := tests/builds tests/guides tests/test_cases.py tests/report/test_app.py
BUILD_TESTS := tests/builds/test_nights.py tests/builds/test_demo.py tests/versions
LIBRARY_TESTS := $(addprefix tests/,clustering declaration engines fields init keys passes pipeline review rules \
	scoring similarity ledger/test_promises.py lookup/test_match.py)

.PHONY: run run-spark test test-builds test-lowest test-spark lint format docs bench

# Build the demo and show some golden records.
run: $(READY)
	$(BIN)/dbt build
	$(BIN)/dbt show --quiet --limit 8 --inline "select name, tax_id, website, record_count from {{ ref('company_golden') }} order by record_count desc, name"
	$(BIN)/dbt show --quiet --limit 8 --inline "select first_name, last_name, email, street, record_count from {{ ref('customer_golden') }} order by record_count desc, email"

# The same on Spark, in a session that dbt starts for itself. It needs Java 17.
run-spark: export SPARK_CONF_DIR ?= $(CURDIR)/profiles/tiny-spark
run-spark: $(SPARK_READY)
	$(SPARK_BIN)/dbt build --target spark
	$(SPARK_BIN)/dbt show --target spark --quiet --limit 8 --inline "select name, tax_id, website, record_count from {{ ref('company_golden') }} order by record_count desc, name"

test: lint
	$(BIN)/$(PYTEST) $(addprefix --ignore ,$(LONG_BUILDS))

# The long dbt builds: the cases, nights, environments, faults, the guides and the app.
test-builds: $(READY)
	$(BIN)/$(PYTEST) $(LONG_BUILDS)

# Every requirement of the wheel and its `duckdb` extra at its lower bound.
test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/$(PYTEST) $(BUILD_TESTS) $(LIBRARY_TESTS)

# Spark's results against DuckDB's.
test-spark: $(SPARK_READY)
	$(SPARK_BIN)/pytest --quiet tests/spark

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/sqlfmt --check --quiet .

format: $(READY)
	$(BIN)/ruff check --fix --exit-zero .
	$(BIN)/ruff format .
	$(BIN)/sqlfmt .

# Browse the demo's models and lineage.
docs: $(READY)
	$(BIN)/dbt docs generate
	$(BIN)/dbt docs serve

# onefold and Splink in turn, on 1M and 5M records.
bench: $(READY)
	$(BIN)/pip install --quiet --requirement benchmarks/requirements.txt
	$(BIN)/python benchmarks/speed.py

$(READY): requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	touch $@

$(SPARK_READY): requirements-spark.txt requirements.txt pyproject.toml
	test -x $(SPARK_BIN)/python || $(PYTHON) -m venv .venv-spark
	$(SPARK_BIN)/pip install --quiet --requirement requirements-spark.txt --editable '.[spark]'
	touch $@

$(LOWEST)/installed: requirements.txt pyproject.toml tests/lowest_versions.py
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python tests/lowest_versions.py > $(LOWEST)/pins.txt
	$(LOWEST)/bin/pip install --quiet --constraint $(LOWEST)/pins.txt --editable '.[duckdb]' $(TEST_TOOLS)
	touch $@
