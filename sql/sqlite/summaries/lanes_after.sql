-- ?2 is NULL for the first page, which includes the strict lane's empty key.
SELECT head, size, ahead, floor, key
FROM lanes
WHERE queue = ?1 AND key >= ifnull(?2, '') AND key IS NOT ?2
ORDER BY key
LIMIT ?3
