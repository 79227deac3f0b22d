SELECT {slot}, key
FROM slots s
WHERE queue = $1 AND band = {running} AND id > $2 AND key IS NOT NULL
ORDER BY id
