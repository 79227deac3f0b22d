-- Appends the bodies in $2 to a trail, which keeps only its last $3 entries.
WITH last AS (
  SELECT coalesce(max(id), 0) AS id FROM events WHERE trail = $1
), dropped AS (
  DELETE FROM events
  WHERE trail = $1 AND id > (TABLE last) - $3 AND id <= (TABLE last) - $3 + cardinality($2::text[])
)
INSERT INTO events
SELECT $1, (TABLE last) + place, body FROM unnest($2::text[]) WITH ORDINALITY AS new (body, place)
WHERE place > cardinality($2::text[]) - $3
