-- A follower that has been silent for this long is taken for dead, so that its pin keeps no more.
SELECT follower, message, run, is_whole, length(unread)::bigint
FROM followers
WHERE worker = $1 AND NOT has_ended AND asked_at > now() - interval '10 minutes'
