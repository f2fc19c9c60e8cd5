MATCH (creator:Creator) RETURN collect(creator.name)
