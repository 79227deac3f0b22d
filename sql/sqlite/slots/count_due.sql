SELECT count(*)
FROM slots INDEXED BY slots_by_due
WHERE queue = ?1 AND band = {scheduled} AND due <= ?2
