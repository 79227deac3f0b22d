SELECT {slot}
FROM slots s
WHERE queue = $1 AND band = {running} AND id >= $3 AND claim = $2
ORDER BY id
