"""Downloading the public data sets from their makers."""

import json
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import httpx

from ...core.errors import InvalidInputError, UnavailableError
from ...core.progress import Progress, silent
from ...core.settings import Settings
from ..inputs import MAX_BYTES, InputFile, unzipped
from ..web import user_agent
from . import governors, kgap, wikidata

DEADLINE_SECONDS = 900
# Wikidata's service takes up to a minute to begin its answer.
PATIENCE_SECONDS = 90
LEGISLATORS = "https://unitedstates.github.io/congress-legislators"
KGAP = "https://raw.githubusercontent.com/BunsenFeng/PAR/6e8f89709d313cd10efb662faddd4f5e37bf3922/pretraining_data"

Files = dict[str, bytes]


@dataclass(frozen=True)
class _Downloader:
    mirror: str | None
    progress: Progress

    def get(self, url: str, **parameters: str) -> bytes:
        address = f"{self.mirror.rstrip('/')}/{url.removeprefix('https://')}" if self.mirror else url
        headers = {"User-Agent": user_agent()}
        content, deadline = bytearray(), time.monotonic() + DEADLINE_SECONDS
        stage = f"Downloading {PurePosixPath(url).name} (kB)"
        try:
            with httpx.stream(
                "GET",
                address,
                params=parameters or None,
                headers=headers,
                follow_redirects=True,
                timeout=PATIENCE_SECONDS,
            ) as response:
                if response.is_error:
                    raise UnavailableError(f"{address} answered {response.status_code}. Try again later.")
                size = int(response.headers.get("Content-Length", 0)) // 1000
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > MAX_BYTES or time.monotonic() > deadline:
                        raise UnavailableError(f"{address} is too large or too slow to download.")
                    done = response.num_bytes_downloaded // 1000
                    self.progress(stage, done, size)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UnavailableError(
                f"{address} could not be downloaded ({error}). Check the network, or set "
                "POLITIGRAPH_SOURCE_MIRROR."
            ) from None
        return bytes(content)

    def repository(self, name: str, patterns: tuple[str, ...]) -> Files:
        url = f"https://github.com/{name}/archive/HEAD.zip"
        files = unzipped([InputFile(url, self.get(url))], patterns)
        # Only the part of each name that a pattern matched, which cannot lead out of our folder.
        return {
            "/".join(
                part for part in file.path.parts[-len(PurePosixPath(patterns[0]).parts) :] if part != ".."
            ): file.content
            for file in files
        }


def _legislators(web: _Downloader) -> Files:
    files = {
        name: web.get(f"{LEGISLATORS}/{name}") for name in ("legislators-historical.json", "executive.json")
    }
    # The month in its name tells the importer until when it vouches for the sitting members.
    return files | {
        f"legislators-current-{date.today():%Y-%m}.json": web.get(f"{LEGISLATORS}/legislators-current.json")
    }


def _officeholders(web: _Downloader) -> Files:
    answer = web.get(wikidata.ENDPOINT, query=wikidata.holders_query(), format="json")
    try:
        return {"wikidata.csv": wikidata.holders_table(json.loads(answer)).encode()}
    except (ValueError, KeyError, TypeError) as error:
        raise UnavailableError(
            f"Wikidata's answer is not usable ({error}); it may have run out of time. Try again."
        ) from None


def _governors(web: _Downloader) -> Files:
    files = web.repository("openstates/people", tuple(f"*/{pattern}" for pattern in governors.PATTERNS))
    return {name: content for name, content in files.items() if b"type: governor" in content}


FETCHERS: dict[str, Callable[[_Downloader], Files]] = {
    "legislators": _legislators,
    "officeholders": _officeholders,
    "governors": _governors,
    "voteview": lambda web: {
        "HSall_members.csv": web.get("https://voteview.com/static/data/out/members/HSall_members.csv")
    },
    "kgap": lambda web: {name: web.get(f"{KGAP}/{name}") for name in kgap.PATTERNS},
    "scorecards": lambda web: web.repository(
        "govtrack/advocacy-organization-scorecards", ("scorecards/*.yaml",)
    ),
}


def download(settings: Settings, dataset: str, progress: Progress = silent) -> list[InputFile]:
    if dataset not in FETCHERS:
        raise InvalidInputError.from_fields(
            {"dataset": f"{dataset[:80]!r} is not one of {', '.join(FETCHERS)}"}
        )
    files = FETCHERS[dataset](_Downloader(settings.source_mirror, progress))
    return [InputFile(f"{dataset}/{name}", content) for name, content in files.items()]


def fetch(settings: Settings, dataset: str, progress: Progress = silent) -> Path:
    """The data set's folder in the cache. An earlier copy stays until the new one is whole."""
    files, folder = download(settings, dataset, progress), settings.cache / "sources"
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder, prefix=".") as draft:
        for file in files:
            Path(draft, file.name).parent.mkdir(parents=True, exist_ok=True)
            Path(draft, file.name).write_bytes(file.content)
        shutil.rmtree(folder / dataset, ignore_errors=True)
        Path(draft, dataset).rename(folder / dataset)
    return folder / dataset
