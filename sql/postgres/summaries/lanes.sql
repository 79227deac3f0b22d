SELECT head, size, followers, floor
FROM unnest($2::text[]) wanted
LEFT JOIN LATERAL (
  SELECT * FROM lanes WHERE queue = $1 AND key = wanted COLLATE "C" ORDER BY version DESC LIMIT 1
) found ON true
