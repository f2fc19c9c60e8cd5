"""The private Neo4j server that a home gets when the user names none of their own."""
