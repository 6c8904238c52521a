"""Run all benchmarks, or the named ones. Exits with 1 if a target is missed."""

import argparse
from importlib import import_module

from threadpoolctl import threadpool_limits

from benchmarks.report import print_table

IN_PYTHON = ["engine", "losses", "histogram", "ensembles", "linear", "exports", "tuning", "loading"]
SERVED = ["paint", "network", "actions", "upload", "classroom", "fairness", "soak", "notebook"]
MODULES = {name: f"benchmarks.python.{name}" for name in IN_PYTHON}
MODULES |= {name: f"benchmarks.{name}" for name in SERVED}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="name", help=", ".join(MODULES))
modules = {name: import_module(MODULES[name]) for name in parser.parse_args().names or MODULES}
with threadpool_limits(1):
    results = [print_table(name, module.measure()) for name, module in modules.items()]
raise SystemExit(0 if all(results) else 1)
