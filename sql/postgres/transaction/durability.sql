-- $1 and $2 name the `durability` setting, and $3 is its body when it is `normal`. Otherwise a commit is synced here
-- and on any synchronous standby, whatever the role's default. Only remote_apply promises more.
SELECT set_config('synchronous_commit', CASE
    WHEN EXISTS (SELECT FROM documents WHERE kind = $1 AND name = $2 AND body = $3) THEN 'off'
    WHEN current_setting('synchronous_commit') = 'remote_apply' THEN 'remote_apply'
    ELSE 'on' END, true)
