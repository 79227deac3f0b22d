-- What settling a batch reads, to see whether each result still counts.
SELECT id, claim, cancel, rare
FROM slots
WHERE queue = $1 AND band = {running} AND id BETWEEN $2 AND $3
