RETURN EXISTS { (:Import {dataset: $dataset}) }
