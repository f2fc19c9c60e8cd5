"""What an analyst does, in few words, for the tests that change the graph."""

import io

from politigraph.ingest.importers import IMPORTERS, import_files
from politigraph.ingest.inputs import InputFile
from politigraph.kg.editing import edits
from politigraph.kg.editing.apply import apply_edit
from politigraph.kg.editing.journal import Author
from politigraph.kg.editing.undo import undo
from politigraph.kg.entities import ProfileQuery, get_profile
from politigraph.kg.exporting.run import ExportQuery, export_triples
from politigraph.kg.history import HistoryQuery, history
from politigraph.kg.neighbors import NeighborQuery, neighbors
from politigraph.kg.review import ReviewQuery, decide, queue

HEADER = "head,relation,tail,start,end,source\n"
SEED = HEADER + (
    "Ada Vale,member_of,Senate,2013-01-03,,almanac\n"
    "Ada Vale,from,Ohio,,,almanac\n"
    "Ada Vale,affiliated_to,Green Party,2013-01-03,,almanac\n"
    "Bo Marsh,member_of,Senate,2011-01-03,2017-01-03,almanac\n"
    "Bo Marsh,from,Utah,,,almanac\n"
)


class Desk:
    def __init__(self, graph):
        self.graph = graph

    def load(self, content, kind="triples", name="facts.csv", **options):
        files = content if isinstance(content, dict) else {name: content}
        inputs = [
            InputFile(key, text.encode() if isinstance(text, str) else text) for key, text in files.items()
        ]
        return import_files(self.graph, kind, inputs, IMPORTERS[kind].options.parse(options), "importer")

    def edit(self, kind, by="ana", **fields):
        return apply_edit(self.graph, kind.parse(fields), by)

    def add(self, head, relation, tail, **fields):
        return self.edit(edits.AddTriple, head=head, relation=relation, tail=tail, **fields)

    def change(self, head, relation, /, **fields):
        return self.edit(edits.ChangeTriple, id=self.fact(head, relation).triple_id, **fields)

    def retract(self, head, relation, **fields):
        return self.edit(edits.RetractTriple, id=self.fact(head, relation).triple_id, **fields)

    def person(self, name, **fields):
        return self.edit(edits.AddEntity, name=name, type="person", **fields)

    def merge(self, entity, into):
        return self.edit(edits.Merge, entity=entity, into=into)

    def undo(self, change):
        return undo(self.graph, getattr(change, "change", change), Author(by="ana"))

    def around(self, name, relation=None, **query):
        return neighbors(
            self.graph, name, NeighborQuery(relation=relation, direction="out", **query)
        ).neighbors

    def fact(self, head, relation):
        (fact,) = self.around(head, relation)
        return fact

    def spans(self, head, relation, **query):
        return [(fact.entity.name, fact.start, fact.end) for fact in self.around(head, relation, **query)]

    def profile(self, name):
        return get_profile(self.graph, name, ProfileQuery())

    def history(self, **query):
        return history(self.graph, HistoryQuery(**query)).changes

    def proposals(self, **query):
        return queue(self.graph, ReviewQuery(**query)).proposals

    def decide(self, proposal, status):
        return decide(self.graph, proposal.id, status, Author(by="ana"))

    def export(self, format="csv", **query):
        file = io.BytesIO()
        export_triples(self.graph, ExportQuery(format=format, **query), file)
        return file.getvalue()

    def everything(self):
        """Straight from Neo4j: each entity and each relationship that touches one, with all properties."""
        nodes = self.graph.rows("MATCH (n:Entity) RETURN labels(n), properties(n)")
        links = self.graph.rows(
            "MATCH (a)-[r]->(b:Entity) RETURN coalesce(a.id, a.text, a.subject), type(r), b.id, properties(r)"
        )
        return sorted(
            repr(
                [
                    sorted(part.items())
                    if isinstance(part, dict)
                    else sorted(part)
                    if isinstance(part, list)
                    else part
                    for part in row
                ]
            )
            for row in (*nodes, *links)
        )
