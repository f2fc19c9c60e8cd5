"""Getting spaCy's English model, which its makers do not publish as an ordinary Python package."""

import asyncio
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

from ..core.errors import UnavailableError
from ..core.files import new_folder
from ..core.progress import Progress, silent
from ..core.settings import Settings

NAME, VERSION = "en_core_web_sm", "3.8.0"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
STAGE = "Downloading the parser (13 MB, first run only)"


def parser_model(settings: Settings, progress: Progress = silent) -> str:
    """What to give `spacy.load`: the installed package, or conda-forge's build of it in the cache."""
    if find_spec(NAME):
        return NAME
    folder = settings.cache / f"{NAME}-{VERSION}"
    if not folder.is_dir():
        settings.cache.mkdir(parents=True, exist_ok=True)
        progress(STAGE, 0, 1)
        with FileLock(settings.cache / f"{NAME}.lock"):
            if not folder.is_dir():
                with new_folder(folder) as draft:
                    asyncio.run(_download(draft))
        progress(STAGE, 1, 1)
    return str(folder / "package" / "site-packages" / NAME / f"{NAME}-{VERSION}")


def parser_versions(model: str) -> str:
    """Whatever could make two machines parse one text differently."""
    packages = (f"{name} {version(name)}" for name in ("politigraph", "spacy"))
    return f"{', '.join(packages)} and {NAME} {version(NAME) if model == NAME else VERSION}"


async def _download(folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    try:
        gateway = Gateway(cache_dir=folder / "index")
        found = await gateway.query(
            ["conda-forge"], ["noarch"], [f"spacy-model-{NAME} =={VERSION}"], recursive=False
        )
        record = next(
            record for records in found for record in records if record.sha256 == bytes.fromhex(SHA256)
        )
        await download_and_extract(Client(), record.url, folder / "package", record.sha256)
    except Exception as error:
        raise UnavailableError(
            f"The parser could not be downloaded from conda-forge ({error}). Check the network and "
            "try again, "
            f"or install spaCy's {NAME} {VERSION} yourself."
        ) from error
