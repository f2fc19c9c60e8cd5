"""The things of one kind that a draft has read, and what it has done to them."""

from collections import defaultdict

from ..states import FactState, Step, Veto


class Table[State]:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.current: dict[str, State] = {}
        self._recorded: dict[str, State | None] = {}
        self._written: dict[str, State | None] = {}

    def get(self, id: str) -> State | None:
        return self.current.get(id)

    def know(self, id: str, state: State | None) -> None:
        """Take note of what the store holds."""
        if state is None:
            self.current.pop(id, None)
        else:
            self.current[id] = state

    def put(self, id: str, state: State | None) -> None:
        """Change it."""
        before = self.current.get(id)
        self._recorded.setdefault(id, before)
        self._written.setdefault(id, before)
        self.know(id, state)

    def steps(self) -> list[Step]:
        return self._since(self._recorded)

    def take_unwritten(self) -> list[Step]:
        steps, self._written = self._since(self._written), {}
        return steps

    def _since(self, earlier: dict[str, State | None]) -> list[Step]:
        get = self.current.get
        return [Step(self.kind, id, state, now) for id, state in earlier.items() if state != (now := get(id))]


class HeadedTable[Headed: (FactState, Veto)](Table[Headed]):
    def __init__(self, kind: str) -> None:
        super().__init__(kind)
        self.by_head: dict[str, dict[str, Headed]] = defaultdict(dict)

    def know(self, id: str, state: Headed | None) -> None:
        if (before := self.current.get(id)) and not (state and state.head == before.head):
            del self.by_head[before.head][id]
        if state:
            self.by_head[state.head][id] = state
        super().know(id, state)
