-- in_band.sql from the band's floor, for a transaction that has yet to read that.
SELECT {slot}, id AS place
FROM slots s
WHERE queue = $1 AND band = $2
  AND id >= (SELECT floors[$2::int + 1 - {blockedalways}] FROM summaries WHERE queue = $1 ORDER BY version DESC LIMIT 1)
ORDER BY id
LIMIT $3
