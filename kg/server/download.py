"""Fetching Neo4j itself, as its makers' Maven artifacts, into the cache that homes share."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from filelock import FileLock

from ...core.errors import UnavailableError
from ...core.progress import Progress
from ...core.records import digest
from ...core.settings import Settings

JAR_LIST = Path(__file__).with_name("jars.txt")
STAGE = "Downloading Neo4j (148 MB, first run only)"


def pinned_jars() -> dict[str, str]:
    """Each jar's path in a Maven repository, and its SHA-256."""
    return {path: checksum for path, checksum in map(str.split, JAR_LIST.read_text().splitlines())}  # noqa: C416


def fetch_jars(settings: Settings, jars: dict[str, str], progress: Progress) -> Path:
    """The folder that holds all of `jars`, verified. An interrupted download keeps its finished jars."""
    folder = settings.cache / f"neo4j-{digest(jars)}"
    if folder.is_dir():
        return folder
    partial = folder.with_suffix(".partial")
    settings.cache.mkdir(parents=True, exist_ok=True)
    progress(STAGE, 0, len(jars))
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            partial.mkdir(exist_ok=True)
            _download(settings.maven_url, jars, partial, progress)
            for leftover in partial.glob("tmp*"):
                leftover.unlink()
            partial.rename(folder)
    return folder


def _download(mirror: str | None, jars: dict[str, str], folder: Path, progress: Progress) -> None:
    # Imported here because they are slow to load and only a first run needs them.
    import pooch
    from jgo.constants import MAVEN_CENTRAL_URL

    pooch.get_logger().setLevel("ERROR")
    # Two groups can publish a jar of one name, so the file is named after its whole path.
    paths = {"-".join(PurePosixPath(path).parts[:-3] + PurePosixPath(path).parts[-1:]): path for path in jars}
    repository = (mirror or MAVEN_CENTRAL_URL).rstrip("/")
    store = pooch.create(
        path=folder,
        base_url="",
        registry={name: f"sha256:{jars[path]}" for name, path in paths.items()},
        urls={name: f"{repository}/{path}" for name, path in paths.items()},
        retry_if_failed=2,
    )
    try:
        with ThreadPoolExecutor(8) as pool:
            for done, _ in enumerate(pool.map(store.fetch, paths), start=1):
                progress(STAGE, done, len(jars))
    except (OSError, ValueError) as error:
        raise UnavailableError(
            f"Neo4j could not be downloaded: {error}\nCheck the network, or set POLITIGRAPH_MAVEN_URL to a "
            "mirror, and run the command again; it carries on where it stopped."
        ) from error
