SELECT {slot}
FROM slots s
WHERE queue = $1 AND band = $2 AND id < $3 AND id >= $5
ORDER BY id DESC
LIMIT $4
