-- What holds vacuum back most, and by how many transactions: if that is $1 or more, or it has lasted $2 seconds.
-- The server hides when another role's transaction began.
SELECT holder, behind::bigint
FROM (
    SELECT format('the session with pid %s (role %s, application %L)', pid, usename, application_name),
        greatest(age(backend_xmin), age(backend_xid)), xact_start
    FROM pg_stat_activity
    WHERE (datname = current_database() OR datname IS NULL) AND usename IS NOT NULL AND pid <> pg_backend_pid()
    UNION ALL
    SELECT format('the replication slot %L', slot_name), age(xmin), NULL FROM pg_replication_slots
    UNION ALL
    SELECT format('the prepared transaction %L', gid), age(transaction), prepared
    FROM pg_prepared_xacts
    WHERE database = current_database()
) AS holders (holder, behind, since)
WHERE behind >= $1 OR (behind > 0 AND since < clock_timestamp() - $2 * interval '1 second')
ORDER BY behind DESC
LIMIT 1
