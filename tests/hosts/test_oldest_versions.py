"""gbviz installs beside Colab's libraries without replacing them, and works with them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.harness import ROOT

KEPT = Path(sys.prefix, "share", "oldest")  # a later run need not install and compile again
PYTHON = "3.12"
COLAB = {"pandas": "2.2", "numba": "0.61", "scikit-learn": "1.6", "numpy": "2.0"}


@pytest.mark.slow
def test_the_example_the_engine_and_the_widget_on_the_oldest_versions(tmp_path):
    uv, environment = [sys.executable, "-m", "uv", "--quiet"], KEPT / "environment"
    pins = [f"{name}=={version}.*" for name, version in COLAB.items()]
    chosen = os.environ | {"PYENV_VERSION": PYTHON}  # uv finds this Python, or else fetches it
    subprocess.run(
        [*uv, "venv", "--allow-existing", "--python", PYTHON, environment], check=True, env=chosen
    )
    install = ["pip", "install", "--python", environment, "-r", ROOT / "pyproject.toml", *pins]
    subprocess.run([*uv, *install], check=True)

    python = environment / ("Scripts" if os.name == "nt" else "bin") / "python"
    # Another numba would overwrite the compiled kernels that the other tests use.
    own = {"PYTHONPATH": str(ROOT), "NUMBA_CACHE_DIR": str(KEPT / "kernels")}
    command = [python, Path(__file__).with_name("on_oldest.py")]
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | own, text=True)
    assert [version.rpartition(".")[0] for version in printed.split()] == list(COLAB.values())
    assert (tmp_path / "lesson.html").stat().st_size > 10**6
