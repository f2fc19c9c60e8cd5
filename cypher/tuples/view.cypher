// Part of other statements.
tuple {
  .subject, .predicate, .object, .extra, .clause_type, .negated, .modality, .attributed_to, .confidence, .passive,
  .lemma, .number, .corrected, .rejected, paragraph: paragraph.index,
  sentence: substring(paragraph.text, tuple.sentence_start, tuple.sentence_end - tuple.sentence_start),
  links: [(tuple)-[link:SUBJECT|OBJECT]->(entity:Entity) | entity {.id, .name, labels: labels(entity), role: type(link)}],
  article:
%article_summary
}
