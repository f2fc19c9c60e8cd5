MERGE (outlet:Outlet {name: $name})
SET outlet.side = $side, outlet.source = $source, outlet.corrected = $corrected
