MATCH (tuple:Tuple {rejected: $anchor})
