// The justices that each president appointed
MATCH path = (:Person)-[appointment:APPOINT]->(:Person)-[term:MEMBER_OF]->(:Office {role: 'justice'})
WHERE appointment.start = term.start
RETURN path
