"""NewsIE: relational tuples from a dependency parse as in section 3.2 of the BERTGraph paper."""
