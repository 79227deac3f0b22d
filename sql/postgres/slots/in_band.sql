SELECT {slot}, id AS place
FROM slots s
WHERE queue = $1 AND band = $2 AND id > greatest($3, (SELECT id - 1 FROM floors WHERE queue = $1 AND band = $2))
ORDER BY id
LIMIT $4
