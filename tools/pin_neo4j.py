"""Resolve Neo4j's Maven artifacts and rewrite kg/server/jars.txt with their paths and checksums.

Usage: python tools/pin_neo4j.py 5.26.30 5.24.0    (the server's version, then Browser's)
"""

import hashlib
import sys
import tempfile
from pathlib import Path

import httpx
from jgo.constants import MAVEN_CENTRAL_URL
from jgo.maven import MavenContext

JAR_LIST = Path(__file__).parent.parent / "kg" / "server" / "jars.txt"


def main(server: str, browser: str) -> None:
    roots = [
        f"org.neo4j.app:neo4j-server:{server}",
        f"org.neo4j:neo4j:{server}",
        f"org.neo4j.client:neo4j-browser:{browser}",
    ]
    with tempfile.TemporaryDirectory() as folder:
        maven = MavenContext(repo_cache=Path(folder), timeout=60)
        direct, transitive = maven.resolver.resolve([maven.create_dependency(root) for root in roots])
        lines = set()
        for dependency in direct + transitive:
            if dependency.scope in (None, "compile", "runtime") and dependency.type == "jar":
                jar = dependency.artifact.resolve()
                path, content = jar.relative_to(folder).as_posix(), jar.read_bytes()
                # jgo only warns of a mismatch.
                published = httpx.get(f"{MAVEN_CENTRAL_URL}/{path}.sha1").raise_for_status().text.split()[0]
                if hashlib.sha1(content).hexdigest() != published:
                    sys.exit(f"{jar.name} does not match its published checksum.")
                lines.add(f"{path} {hashlib.sha256(content).hexdigest()}\n")
    JAR_LIST.write_text("".join(sorted(lines)))


if __name__ == "__main__":
    main(*sys.argv[1:])
