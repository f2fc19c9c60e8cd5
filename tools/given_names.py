"""Write the given names that the linker takes for a woman's or a man's, from those of members of Congress.

Usage: python tools/given_names.py LEGISLATORS    (the folder of unitedstates/congress-legislators)
"""

import csv
import sys
from collections import Counter, defaultdict
from pathlib import Path

from politigraph.core.names import name_key
from politigraph.ingest.inputs import InputFile
from politigraph.ingest.linking.pronouns import GIVEN_NAMES

AGREEMENT = 0.95
# Most members have been men, so a name that only they bore in Congress may be either's elsewhere.
EITHER = (
    "alex ashley casey dana jamie jordan kelly kim lee leslie lindsey lynn morgan pat robin sandy "
    "shannon terry tracy"
)
# Those of officials who never sat in Congress, and common ones that no member has had.
MORE = {
    "she": "ada amanda chloe emma hannah megan natalie olivia rachel sophia "
    "avril cecilia condoleezza elena hope ivanka jen jovita kayleigh kellyanne ketanji "
    "kirstjen melania nikki "
    "penny rochelle sally samantha sonia sylvia",
    "he": "alejandro antony brett jared jeh merrick reince rex rudy sean",
}


def main(folder: str) -> None:
    with Path(folder, "legislators-historical.csv").open(encoding="utf-8") as table:
        people = [(row["first_name"], row["nickname"], row["gender"]) for row in csv.DictReader(table)]
    for member in InputFile.read(Path(folder, "legislators-current.yaml")).document():
        people.append((member["name"]["first"], member["name"].get("nickname", ""), member["bio"]["gender"]))
    counts = defaultdict(Counter)
    for *names, gender in people:
        for key in map(name_key, names):
            counts[key][{"F": "she", "M": "he"}[gender]] += 1
    pronouns = {
        key: found.most_common(1)[0][0]
        for key, found in counts.items()
        if len(key) > 1 and key not in EITHER.split() and max(found.values()) >= AGREEMENT * found.total()
    }
    pronouns |= {name: pronoun for pronoun, names in MORE.items() for name in names.split()}
    lines = (
        " ".join([pronoun, *sorted(key for key in pronouns if pronouns[key] == pronoun)]) for pronoun in MORE
    )
    GIVEN_NAMES.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
