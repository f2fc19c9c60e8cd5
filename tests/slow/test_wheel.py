import shutil
import subprocess
import sys

import pytest

from support import ROOT, do_the_main_job

pytestmark = pytest.mark.slow


def test_the_wheel_does_the_main_job_outside_the_checkout(private_settings, tmp_path):
    def uv(*arguments):
        subprocess.run([ROOT / ".uv/bin/uv", "--quiet", *arguments], cwd=tmp_path, check=True)

    # A copy, so that an old build's list of files cannot stand in for a missing entry in pyproject.toml.
    shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "*.egg-info", "build"))
    uv("build", "source", "--out-dir", "dist", "--python", sys.executable)
    shutil.rmtree(tmp_path / "source")
    uv("venv", "installed", "--python", sys.executable)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    uv("pip", "install", "--python", "installed", "--constraint", ROOT / "constraints.txt", wheel)
    do_the_main_job(private_settings, tmp_path / "installed" / "bin" / "politigraph")
    shutil.rmtree(tmp_path / "installed")
