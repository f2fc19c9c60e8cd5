import ast
import subprocess
import sys
import tomllib

import pytest

from support import ROOT

FOLDERS = ["core", "cypher", "kg", "ingest", "models", "api", "cli"]
OWNERS = {
    "neo4j": "kg",
    "spacy": "ingest",
    **dict.fromkeys(["torch", "torch_geometric", "pykeen", "transformers"], "models"),
    **dict.fromkeys(["flask", "apiflask", "waitress"], "api"),
    "typer": "cli",
}


def imports_of(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            yield (*base, *(node.module or node.names[0].name).split("."))[0]


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_imports_only_from_its_left_and_only_its_own_libraries(folder):
    forbidden = {"politigraph", *FOLDERS[FOLDERS.index(folder) + 1 :]}
    forbidden |= {library for library, owner in OWNERS.items() if owner != folder}
    found = {(path.name, name) for path in (ROOT / folder).rglob("*.py") for name in imports_of(path)}
    assert found
    assert {(file, name) for file, name in found if name in forbidden} == set()


def test_the_command_line_and_the_api_start_without_torch():
    code = "import sys, politigraph.cli.main, politigraph.api.server; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = (path.parent for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))
    assert {".".join(["politigraph", *folder.relative_to(ROOT).parts]) for folder in folders} == set(listed)
