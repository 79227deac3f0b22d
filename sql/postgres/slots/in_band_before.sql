SELECT {slot}
FROM slots s
WHERE queue = $1 AND band = $2 AND id < $3 AND id >= (SELECT id FROM floors WHERE queue = $1 AND band = $2)
ORDER BY id DESC
LIMIT $4
