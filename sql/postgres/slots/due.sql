SELECT {slot}
FROM slots s
WHERE queue = $1 AND band = {scheduled} AND due <= $2
ORDER BY due, id
LIMIT $3
