"""The usual way to serve neighbours: Flask on waitress, and one query that uses the index.

Usage: python benchmarks/plain_route.py PORT    (with the POLITIGRAPH_NEO4J_ settings)
"""

import logging
import sys

from flask import Flask
from neo4j import GraphDatabase, RoutingControl
from waitress import serve

from politigraph.core.settings import load_settings

QUERY = """
MATCH (near:Entity {name: $name})-[fact]-(far:Entity)
RETURN type(fact) AS relation, startNode(fact) = near AS outgoing, far.id AS id, far.name AS name,
  labels(far) AS labels, fact.id AS triple_id, fact.source AS source, toString(fact.start) AS start,
  toString(fact.end) AS end, toString(fact.known_until) AS known_until, fact.score AS score
ORDER BY relation, name, start LIMIT 100
"""

settings, app = load_settings(), Flask(__name__)
driver = GraphDatabase.driver(settings.neo4j_uri, auth=("neo4j", settings.neo4j_password.get_secret_value()))


@app.get("/entities/<name>/neighbors")
def neighbors(name: str) -> list[dict]:
    found = driver.execute_query(QUERY, name=name, database_="neo4j", routing_=RoutingControl.READ)
    return [record.data() for record in found.records]


logging.disable(logging.WARNING)
serve(app, host="127.0.0.1", port=int(sys.argv[1]), threads=8)
