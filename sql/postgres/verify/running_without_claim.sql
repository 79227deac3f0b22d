SELECT count(*) FROM slots s WHERE band = {running} AND NOT EXISTS (SELECT FROM claims WHERE id = s.claim);

-- The ready bands are in the order of the priorities.
UPDATE slots s SET band = {critical} + priority, claim = NULL
WHERE band = {running} AND NOT EXISTS (SELECT FROM claims WHERE id = s.claim)
