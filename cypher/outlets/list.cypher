MATCH (outlet:Outlet) WHERE $name IS NULL OR toLower(outlet.name) = toLower($name)
RETURN collect(outlet {.name, .side, .source, .corrected, articles: COUNT { (outlet)<-[:PUBLISHED_BY]-() }})
