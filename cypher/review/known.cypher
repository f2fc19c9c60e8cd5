RETURN [id IN $ids | EXISTS { (:Proposal {id: id}) }]
