import re

import typer

from politigraph.api.app import create_app
from politigraph.cli.main import app
from politigraph.core.settings import PREFIX, Settings
from politigraph.models.options import OPTIONS_BY_MODEL, Protocol

from support import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
MANUAL = "".join(page.read_text() for page in PAGES)


def command_lines(command, words):
    if not hasattr(command, "commands"):
        yield " ".join(words)
    for parameter in command.params:
        yield from (option for option in parameter.opts if option.startswith("--"))
    for name, child in getattr(command, "commands", {}).items():
        yield from command_lines(child, [*words, name])


def test_every_setting_command_option_and_route_is_documented():
    rules = create_app(None, listens_on_loopback=True).url_map.iter_rules()
    names = [
        *(PREFIX + name.upper() for name in Settings.model_fields),
        *command_lines(typer.main.get_command(app), ["politigraph"]),
        *(f"`{name}`" for options in (Protocol, *OPTIONS_BY_MODEL.values()) for name in options.model_fields),
        *(
            re.sub(r"<(path:|int:|job_|run_)", "<", rule.rule)
            for rule in rules
            if not rule.rule.startswith("/ui/")
        ),
    ]
    assert [name for name in names if name not in MANUAL] == []


def test_links_between_pages_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
