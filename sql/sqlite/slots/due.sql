-- The band must be written out, since the index covers only that one.
SELECT {slot}
FROM slots s INDEXED BY slots_by_due
WHERE queue = ?1 AND band = {scheduled} AND due <= ?2
ORDER BY due
LIMIT ?3
