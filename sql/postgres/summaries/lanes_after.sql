-- $2 is NULL for the first page, which includes the strict lane's empty key.
SELECT head, size, followers, floor, key
FROM lanes
WHERE queue = $1 AND key >= coalesce($2, '') AND key IS DISTINCT FROM $2
ORDER BY key
LIMIT $3
