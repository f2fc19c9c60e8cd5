MATCH (ledger:Ledger) WHERE ledger.problems > 0
WITH ledger ORDER BY ledger.id
WITH collect(ledger) AS flawed
RETURN [[ledger IN flawed[..$limit] | ledger.id], reduce(rest = 0, ledger IN flawed[$limit..] | rest + ledger.problems)]
