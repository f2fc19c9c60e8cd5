MATCH (outlet:Outlet) RETURN collect([[outlet.name, outlet.side], [(outlet)<-[:PUBLISHED_BY]-(article) | id(article)]])
