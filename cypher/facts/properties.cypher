// Part of other statements. The driver is slow to build date objects, so dates travel as text.
fact {
  .*, start: coalesce(toStringOrNull(fact.start), fact.start), end: coalesce(toStringOrNull(fact.end), fact.end),
  known_until: coalesce(toStringOrNull(fact.known_until), fact.known_until)
}
