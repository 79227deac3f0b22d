SELECT {slot}, -m.id AS place
FROM (SELECT id FROM messages WHERE queue = $1 AND dedup = $2 ORDER BY id DESC LIMIT $3) m,
  LATERAL (SELECT * FROM slots WHERE queue = $1 AND band IN ({every_band}) AND id = m.id LIMIT 1) s
