"""What an analyst's edit leaves behind, wherever it was made, so that no import undoes it."""

from ...core.records import digest
from ..states import EntityState, FactState, Notes, Veto

LISTS = ("aliases", "external_ids", "former_ids")


def veto_after(before: FactState | None, after: FactState | None) -> tuple[str, Veto] | None:
    if before is None or (after and after.key == before.key):
        return None
    corrected = after is not None and after[:3] == before[:3]
    return digest(before.key, corrected), Veto(*before.visible, corrected)


def notes_after(notes: Notes, before: EntityState | None, after: EntityState | None) -> Notes:
    def values(state: EntityState | None) -> list[str]:
        return [value for field in LISTS for value in state.listed(field)] if state else []

    kept = {*values(after), *(after.names if after else [])}
    if before is None or (after and after.name == before.name):
        lost_names = []
    else:
        lost_names = [before.name] if after else before.names
    return notes._replace(
        edits=notes.edits + 1,
        retracted=after is None,
        former_names=list(dict.fromkeys(notes.former_names + lost_names)),
        dropped=[value for value in dict.fromkeys(notes.dropped + values(before)) if value not in kept],
    )
