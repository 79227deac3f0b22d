-- The start of a write, in the order of the columns. It answers with the id of the queue named $6, which it locks too.
-- $1 and $2 name the `durability` setting, and $3 is its body when it is `normal`. Otherwise a commit is synced here
-- and on any synchronous standby, whatever the role's default. Only remote_apply promises more.
-- $4 bounds the wait for locks, and $5 how long a writer that has frozen can keep them.
-- $7 is the store's lock, which $8 takes alone. A queue's lock is $9 plus its id, and $10 has the ids in order.
SELECT named.id,
  CASE WHEN current_setting('transaction_read_only')::boolean THEN require(false, '25006', 'it is read-only') END,
  set_config('synchronous_commit', CASE
    WHEN EXISTS (SELECT FROM documents WHERE kind = $1 AND index_key(name) = $2 AND body = $3) THEN 'off'
    WHEN current_setting('synchronous_commit') = 'remote_apply' THEN 'remote_apply'
    ELSE 'on' END, true),
  set_config('lock_timeout', $4, true), set_config('idle_in_transaction_session_timeout', $5, true),
  set_config('tcp_user_timeout', $5, true),
  CASE WHEN $8 THEN pg_advisory_xact_lock($7) ELSE pg_advisory_xact_lock_shared($7) END,
  (SELECT count(pg_advisory_xact_lock($9::bigint + id)) FROM unnest($10::bigint[] || named.id) id)
FROM (SELECT (SELECT id FROM queues WHERE name = $6) AS id) named
