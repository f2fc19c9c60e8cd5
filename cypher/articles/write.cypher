UNWIND $articles AS row
CREATE (article:Article {id: row.id, ingested: datetime()})
SET article += row.properties
FOREACH (given IN row.outlets |
  MERGE (outlet:Outlet {name: given.name}) ON CREATE SET outlet += given
  CREATE (article)-[:PUBLISHED_BY]->(outlet)
)
FOREACH (name IN row.topics | MERGE (topic:Topic {name: name}) CREATE (article)-[:ABOUT]->(topic))
FOREACH (name IN row.creators | MERGE (creator:Creator {name: name}) CREATE (creator)-[:WROTE]->(article))
WITH article, row
UNWIND row.paragraphs AS part
CREATE (article)-[:HAS_PARAGRAPH]->(paragraph:Paragraph {index: part.index, text: part.text})
WITH paragraph, part
%paragraph_contents
