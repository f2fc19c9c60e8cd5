"""Telling whether the store has changed, and whether anything but Politigraph changed it.

Community Edition shows its last transaction only in the bookmark that it sends after each query.
"""

import base64
import re

from .graph import Graph

# Neo4j 5's bookmark: a list of one database's id and its last transaction's number, in PackStream.
_BOOKMARK = re.compile(rb"\x91\xcc\x10(.{16})(?:([\x00-\x7f])|[\xc9-\xcb](.{2}|.{4}|.{8}))\x90", re.S)


def outside_mark(graph: Graph) -> str | None:
    """It stays the same for as long as only Politigraph writes. None where that cannot be told."""
    own, bookmarks = graph.bookmarked("store/writes")
    # One of our own that came between the count and the bookmark would pass for another's.
    while own != (again := graph.bookmarked("store/writes"))[0]:
        own, bookmarks = again
    if len(bookmarks) != 1 or not (bookmark := min(bookmarks)).startswith("FB:"):
        return None
    if not (found := _BOOKMARK.fullmatch(base64.b64decode(bookmark[3:]))):
        return None
    return f"{found[1].hex()}:{int.from_bytes(found[2] or found[3]) - own}"
