SELECT {slot}, id AS place
FROM slots s
WHERE queue = $1 AND band = $2 AND id > $3
ORDER BY id
LIMIT $4
