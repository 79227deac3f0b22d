SELECT {slot}
FROM slots s
WHERE queue = $1 AND band = {running} AND id >= (SELECT id FROM floors WHERE queue = $1 AND band = {running})
  AND claim = $2
ORDER BY id
