RETURN COUNT { () } - COUNT { (:Embedding) }
