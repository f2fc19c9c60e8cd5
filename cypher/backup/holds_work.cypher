// Anything but the starter graph as it came.
RETURN EXISTS { (node:!(Store|Entity|Ledger|Change|ChangePart|Embedding)) }
  OR EXISTS { (change:Change WHERE change.action <> 'import' OR change.dataset <> 'starter') }
