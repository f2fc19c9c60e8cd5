RETURN true
