UNWIND $articles AS row
MATCH (article:Article {id: row.id})
SET article += row.properties
FOREACH (name IN row.outlets | MERGE (outlet:Outlet {name: name}) CREATE (article)-[:PUBLISHED_BY]->(outlet))
FOREACH (name IN row.topics | MERGE (topic:Topic {name: name}) CREATE (article)-[:ABOUT]->(topic))
WITH article, row
UNWIND row.paragraphs AS part
CREATE (article)-[:HAS_PARAGRAPH]->(paragraph:Paragraph {index: part.index, text: part.text})
WITH paragraph, part
UNWIND part.mentions AS mention
MATCH (entity:Entity {id: mention.entity})
CREATE (paragraph)-[:MENTIONS {text: mention.text, start: mention.start, end: mention.end}]->(entity)
