"""Who sat in each congress, from Voteview. It catches members who came and went between two snapshots."""

from pathlib import Path

from ..tables import read_csv, reading

SOURCE = "Voteview"


def read_attendance(path: Path) -> list[tuple[str, int]]:
    """Pairs of bioguide id and congress."""
    with reading(path):
        return [
            (row["bioguide_id"], int(row["congress"]))
            for row in read_csv(path)
            if row["chamber"] != "President"
        ]
