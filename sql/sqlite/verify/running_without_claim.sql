SELECT count(*) FROM slots WHERE band = {running} AND ifnull(claim, 0) NOT IN (SELECT id FROM claims);

-- The ready bands are in the order of the priorities.
UPDATE slots SET band = {critical} + priority, claim = NULL
WHERE band = {running} AND ifnull(claim, 0) NOT IN (SELECT id FROM claims)
