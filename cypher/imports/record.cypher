CREATE (:Import {id: randomUUID(), dataset: $dataset, at: datetime(), ledger: $ledger})
