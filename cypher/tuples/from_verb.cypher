MATCH (tuple:Tuple {lemma: $anchor})
