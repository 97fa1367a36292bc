PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin

# With it, every test worker compiles the project and rewrites its assertions anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup run dev test quick bench bench-evening bench-pages bench-engine bench-coach master chaos lint messages requirements

setup: .venv/.dev

run: .venv/.runtime
	$(BIN)/python manage.py serve $(ARGS)

dev: .venv/.dev
	@$(BIN)/python -m tests.dev $(ARGS)

# Three workers, since many tests wait on a server. The accessibility tests need axe-core, and so npm;
# without it they are left out.
test: .venv/.dev $(if $(shell command -v npm),node_modules/.package-lock.json)
	$(BIN)/pytest -n 3 $(ARGS)

quick: .venv/.dev
	$(BIN)/pytest -n 2 --ignore tests/browser --ignore tests/stack --ignore tests/releases $(ARGS)

bench: .venv/.dev
	@$(BIN)/python -m tests.bench.portal $(ARGS)

bench-evening: .venv/.dev
	@$(BIN)/python -m tests.bench.evening $(ARGS)

bench-pages: .venv/.dev
	@$(BIN)/python -m tests.bench.pages

bench-engine: .venv/.dev
	$(BIN)/pip install -q rummikub-solver
	@$(BIN)/python -m tests.bench.engine

bench-coach: .venv/.dev
	@$(BIN)/python -m tests.bench.coach $(ARGS)

master: .venv/.runtime
	$(BIN)/python -m games.scala40.judgement.fitting $(ARGS)

chaos: .venv/.dev
	@$(BIN)/python -m tests.bench.chaos $(ARGS)

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npx --no-install biome ci --error-on-warnings
	npx --no-install tsc
	node tests/js/old-browsers.js static

# Needs GNU gettext. The compiled catalogues are committed, so running the portal does not.
messages: .venv/.dev
	$(BIN)/python manage.py makemessages -l it --no-location --no-obsolete -i node_modules -i tests
	$(BIN)/python manage.py makemessages -l it --no-location --no-obsolete -i node_modules -i tests -d djangojs
	cd portal && ../$(BIN)/python ../manage.py compilemessages -l it

requirements: .venv/.dev
	$(BIN)/uv pip compile -q --universal --custom-compile-command "make requirements" \
		pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile -q --universal --custom-compile-command "make requirements" \
		--no-annotate --group dev -c requirements.txt -o requirements-dev.txt

.venv/.runtime: requirements.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt
	touch $@

.venv/.dev: .venv/.runtime requirements-dev.txt
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
