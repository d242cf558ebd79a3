PYTHON ?= python3
CORES ?= all
CONDA ?= micromamba
INSTALLED := .venv/installed

.PHONY: install demo demo-conda test lint dgl lock

# An editable install comes without bytecode, and where Python may not write any, each job would
# compile the package anew.
install: $(INSTALLED)
	@.venv/bin/python -m compileall -q src

$(INSTALLED): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 15) and sys.exit("Python 3.15 or newer is needed: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --constraint requirements.lock --editable '.[slurm,dev]'
	touch $@

demo: install
	.venv/bin/netchron workflow --demo --cores $(CORES) --quiet rules host
	@echo "The report is results/demo/report.html"

# The demo on DGL, node2vec and karateclub. It needs conda or micromamba.
demo-conda: install
	.venv/bin/netchron workflow --demo --configfile resources/demo-conda.yaml --sdm conda \
		--cores $(CORES) --quiet rules host
	@echo "The report is results/demo-conda/report.html"

test: lint
	.venv/bin/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: install
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/snakefmt --check Snakefile rules
	.venv/bin/snakemake --lint

# DGL needs an older Python than netchron, so its test runs in an environment of its own.
dgl: build/dgl/installed

build/dgl/installed: envs/dgl.yaml
	rm -rf build/dgl
	$(CONDA) create --quiet --yes --prefix $(CURDIR)/build/dgl --file envs/dgl.yaml
	touch $@

# Pins what a clean install of pyproject.toml gives. A label such as +cpu would tie it to one build.
lock:
	$(PYTHON) -m venv --clear build/lock
	build/lock/bin/pip install --quiet --editable '.[slurm,dev]'
	{ echo '# Made by `make lock`, on Python 3.15.'; build/lock/bin/pip freeze --exclude-editable | sed 's/+cpu$$//'; } > requirements.lock
	build/lock/bin/python tests/test_generated_files.py
