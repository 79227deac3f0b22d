SELECT (SELECT due FROM slots WHERE queue = wanted AND band = {scheduled} ORDER BY due, id LIMIT 1)
FROM unnest($1::bigint[]) wanted
