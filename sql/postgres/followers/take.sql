-- Takes what has been copied since the last time.
WITH copied AS (
  SELECT unread, has_ended FROM followers
  WHERE (follower, message, run, is_whole) = ($1, $2, $3, $4)
  FOR UPDATE
)
UPDATE followers SET unread = '', asked_at = now()
FROM copied
WHERE (follower, message, run, is_whole) = ($1, $2, $3, $4)
RETURNING copied.unread, copied.has_ended
