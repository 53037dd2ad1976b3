PYTHON ?= python3
BIN := .venv/bin
# The release that the tests and the figures in the docs were made with.
TORCH := torch==2.13.0

.PHONY: demo test bench

demo: .venv/base $(if $(filter hf/%,$(MODEL)),.venv/local)
	$(BIN)/eval-ud $(if $(OLD)$(NEW),compare "$(OLD)" "$(NEW)",demo) $(if $(MODEL),--model "$(MODEL)")

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=2

bench: .venv/dev
	@test -d "$(EVAL_UD_DATA)" || { echo "Set EVAL_UD_DATA: see docs/benchmarks.md." >&2; exit 2; }
	@for script in $(or $(ONLY:%=benchmarks/%.py),$(filter-out %/timing.py,$(wildcard benchmarks/*.py))); do \
		printf '\n## %s\n\n' $$script; $(BIN)/python $$script || exit; \
	done

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/local: .venv/base
	$(BIN)/pip install --quiet $(TORCH) --editable ".[local]"
	@touch $@

.venv/dev: .venv/local
	$(BIN)/pip install --quiet --editable ".[local,validator,ray,parser,dev]"
	@touch $@
