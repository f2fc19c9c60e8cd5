UNWIND $names AS name
MATCH (creator:Creator {name: name}) WHERE creator.has_profile
RETURN collect([name, creator {.description, .posts, .followers, .followees}])
