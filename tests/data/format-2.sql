-- A queue file of format 2, with what that format added. Later releases must open it.
PRAGMA journal_mode = WAL; PRAGMA application_id = 1902928238; PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE file (
  uid TEXT NOT NULL, last_id INT NOT NULL, generation INT NOT NULL, is_shut_down INT NOT NULL
, shut_down TEXT DEFAULT 'upgraded') STRICT;
INSERT INTO file VALUES('b1bb3ec2f5d1d8ea',13,8,0,'upgraded');
CREATE TABLE queues (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, definition TEXT NOT NULL, stopped INT NOT NULL,
  paused_on INT, next_start INT, last_failed INT, trouble INT, last_error TEXT, processed INT
, paced_until INT, totals TEXT NOT NULL DEFAULT '{}') STRICT;
INSERT INTO queues VALUES(2,'work','{"settings":{"exec":"p=$(cat); case $p in\n broken) [ -e mended ] || { echo it broke >&2; exit 1; };;\n deferred) [ -e mended ] || exec qlane message defer \"$QLANE_ID\" 36000d;;\n running) [ -e mended ] || { touch started; sleep 3; };;\nesac; echo \"$p\" >> out","keep":"36500d","set-in":"@DIR@"},"revision":1,"created":{"by":"operator","on":"2024-12-30T00:19:48.289Z"},"modified":{"by":"operator","on":"2024-12-30T00:19:48.289Z"}}',0,NULL,NULL,1,2,'exit code 1: it broke',0,NULL,'{"failed_attempts":1,"waits":{"count":1,"milliseconds":311},"runs":{"count":1,"milliseconds":27}}');
INSERT INTO queues VALUES(3,'paced','{"settings":{"exec":"true","key-rate":"1/36000d","keep":"36500d","set-in":"@DIR@"},"revision":1,"created":{"by":"operator","on":"2024-12-30T00:19:48.316Z"},"modified":{"by":"operator","on":"2024-12-30T00:19:48.316Z"}}',0,NULL,NULL,0,0,NULL,1,NULL,'{"failed_attempts":0,"waits":{"count":1,"milliseconds":83},"runs":{"count":1,"milliseconds":9}}');
INSERT INTO queues VALUES(4,'hooks','{"settings":{"http":"https://example.com/hook","method":"PUT","http-path":"users/{key}","expires":"1h"},"revision":1,"created":{"by":"operator","on":"2024-12-30T00:19:48.371Z"},"modified":{"by":"operator","on":"2024-12-30T00:19:48.371Z"}}',0,NULL,NULL,0,0,NULL,0,NULL,'{}');
INSERT INTO queues VALUES(8,'sizes','{"settings":{"commands":true,"order":"none","max-threads":2,"keep":"36500d","description":"qlane each -- /bin/echo"},"owner":"each","revision":1,"created":{"by":"operator","on":"2024-12-30T00:19:48.789Z"},"modified":{"by":"operator","on":"2024-12-30T00:19:48.789Z"}}',0,NULL,NULL,0,0,NULL,1,NULL,'{"failed_attempts":0,"waits":{"count":1,"milliseconds":5},"runs":{"count":1,"milliseconds":2}}');
CREATE TABLE messages (
  id INTEGER PRIMARY KEY, queue INT, key TEXT, type TEXT, enqueued_at INT, package INT, row INT,
  dedup TEXT, extra TEXT, payload BLOB
);
INSERT INTO messages VALUES(1,2,'a',NULL,1735517988526,NULL,NULL,NULL,NULL,X'62726f6b656e');
INSERT INTO messages VALUES(2,2,'a',NULL,1735517988572,NULL,NULL,NULL,NULL,X'666f6c6c6f776572');
INSERT INTO messages VALUES(3,2,NULL,NULL,1735517988613,NULL,NULL,NULL,'{"after":{"ids":[2]}}',X'646570656e64656e74');
INSERT INTO messages VALUES(4,2,NULL,NULL,1735517988647,NULL,NULL,NULL,NULL,X'6465666572726564');
INSERT INTO messages VALUES(5,2,'a',NULL,1735517988681,5,1,NULL,NULL,X'6d656d626572206f6e65');
INSERT INTO messages VALUES(6,2,'a',NULL,1735517988681,5,2,NULL,NULL,X'6d656d6265722074776f');
INSERT INTO messages VALUES(7,2,NULL,NULL,1735517988743,NULL,NULL,NULL,'{"after":{"package":5}}',X'6d65726765');
INSERT INTO messages VALUES(8,3,'p',NULL,1735517988754,NULL,NULL,NULL,NULL,X'6669727374');
INSERT INTO messages VALUES(9,8,NULL,NULL,1735517988792,NULL,NULL,NULL,'{"command":{"args":["/bin/echo","one"],"dir":"@DIR@","env":[]}}',X'6f6e65');
INSERT INTO messages VALUES(10,2,NULL,NULL,1735517988934,NULL,NULL,NULL,NULL,X'72756e6e696e67');
INSERT INTO messages VALUES(11,2,NULL,NULL,1735517989053,NULL,NULL,NULL,'{"after":{"ids":[4],"always":true}}',X'636c65616e2d7570');
INSERT INTO messages VALUES(12,2,NULL,NULL,1735517989094,NULL,NULL,NULL,'{"expires":"2s"}',X'65787069726564');
INSERT INTO messages VALUES(13,2,NULL,NULL,1735517989165,NULL,NULL,'d','{"debounced_at":"2024-12-30T00:19:49.216Z"}',X'6465626f756e636564');
CREATE TABLE slots (
  queue INT, band INT, id INT, priority INT, due INT, attempts INT, started_at INT,
  finished_at INT, exit_code INT, claim INT, failures INT, first_failure INT, crashes INT,
  cancel INT, rare TEXT, PRIMARY KEY (queue, band, id)
) WITHOUT ROWID;
INSERT INTO slots VALUES(2,-2,11,2,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"waits":{"messages":1,"always":true}}');
INSERT INTO slots VALUES(2,-1,3,2,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"waits":{"messages":1}}');
INSERT INTO slots VALUES(2,-1,7,2,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"waits":{"package":true}}');
INSERT INTO slots VALUES(2,0,2,2,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO slots VALUES(2,0,5,2,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO slots VALUES(2,0,6,2,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO slots VALUES(2,1,4,2,4908917988895,0,1735517988867,NULL,NULL,NULL,0,NULL,NULL,0,'{"deferral":{"count":1}}');
INSERT INTO slots VALUES(2,1,12,2,1735521589094,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO slots VALUES(2,1,13,2,4908917989216,0,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL);
INSERT INTO slots VALUES(2,7,10,2,NULL,1,1735517988983,NULL,NULL,1921874692098507,0,NULL,NULL,0,NULL);
INSERT INTO slots VALUES(2,8,1,2,NULL,1,1735517988837,1735517988864,1,NULL,1,1735517988864,NULL,0,NULL);
INSERT INTO slots VALUES(3,10,8,2,NULL,1,1735517988837,1735517988846,0,NULL,0,NULL,NULL,0,NULL);
INSERT INTO slots VALUES(8,10,9,2,NULL,1,1735517988797,1735517988799,0,NULL,0,NULL,NULL,0,NULL);
CREATE TABLE counts (band INT, queue INT, n INT, PRIMARY KEY (band, queue)) WITHOUT ROWID;
INSERT INTO counts VALUES(-2,2,1);
INSERT INTO counts VALUES(-1,2,2);
INSERT INTO counts VALUES(0,2,3);
INSERT INTO counts VALUES(1,2,3);
INSERT INTO counts VALUES(7,2,1);
INSERT INTO counts VALUES(8,2,1);
INSERT INTO counts VALUES(10,3,1);
INSERT INTO counts VALUES(10,8,1);
CREATE TABLE lanes (
  queue INT, key TEXT, head INT, size INT, ahead INT, floor INT, PRIMARY KEY (queue, key)
) WITHOUT ROWID;
INSERT INTO lanes VALUES(2,'a',1,4,0,1);
CREATE TABLE postings (
  queue INT, key TEXT, last INT, ids BLOB, PRIMARY KEY (queue, key, last)
) WITHOUT ROWID;
INSERT INTO postings VALUES(2,'a',1,X'0100000000000000');
INSERT INTO postings VALUES(2,'a',2,X'0200000000000000');
INSERT INTO postings VALUES(2,'a',6,X'05000000000000000600000000000000');
INSERT INTO postings VALUES(3,'p',8,X'0800000000000000');
CREATE TABLE history (
  id INTEGER PRIMARY KEY, message INT, kind TEXT, attempt INT, started_at INT, at INT,
  exit_code INT, note TEXT, stderr BLOB, data BLOB
);
INSERT INTO history VALUES(1,9,'done',1,1735517988797,1735517988799,0,NULL,X'',X'6f6e650a');
INSERT INTO history VALUES(2,1,'failed',1,1735517988837,1735517988864,1,'exit code 1: it broke',X'69742062726f6b650a',X'');
CREATE TABLE claims (id INTEGER PRIMARY KEY, queue INT, worker INT, expires INT, cancels INT, thread INT);
INSERT INTO claims VALUES(1921874692098507,2,2453323028178035,NULL,0,1);
CREATE TABLE documents (kind TEXT, name TEXT, body TEXT, PRIMARY KEY (kind, name)) WITHOUT ROWID;
INSERT INTO documents VALUES('alert','late','{"name":"late","schedule":"nightly","overdue":"36000d","every":"10m","notify-exec":"true","dir":"@DIR@"}');
INSERT INTO documents VALUES('each','sizes','{"queue":"sizes","after":8,"last_used":"2024-12-30T00:19:48.815Z"}');
INSERT INTO documents VALUES('schedule','nightly','{"name":"nightly","cron":"30 2 * * *","tz":"UTC","payload":"nightly","queue":"work"}');
INSERT INTO documents VALUES('schedule-state','nightly','{"name":"nightly","next":null,"planned_at":"2024-12-30T00:19:48.458Z","added_at":"2024-12-30T00:19:48.414Z","last_fired":null,"last_message":null,"last_end":null,"last_success":null,"skipped":0,"error":null}');
INSERT INTO documents VALUES('worker','2453323028178035','{"id":2453323028178035,"pid":588,"user":"operator","host":"fixture","is_among_hosts":false,"threads":5,"queues":["work"],"started_at":"2024-12-30T00:19:48.965Z","is_each":false}');
CREATE TABLE events (trail INT, id INT, body TEXT, PRIMARY KEY (trail, id)) WITHOUT ROWID;
INSERT INTO events VALUES(0,1,'{"at":"2024-12-30T00:19:48.289Z","by":"operator","action":"add","noun":"queue","name":"work","queue":"work","detail":null}');
INSERT INTO events VALUES(0,2,'{"at":"2024-12-30T00:19:48.316Z","by":"operator","action":"add","noun":"queue","name":"paced","queue":"paced","detail":null}');
INSERT INTO events VALUES(0,3,'{"at":"2024-12-30T00:19:48.371Z","by":"operator","action":"add","noun":"queue","name":"hooks","queue":"hooks","detail":null}');
INSERT INTO events VALUES(0,4,'{"at":"2024-12-30T00:19:48.414Z","by":"operator","action":"add","noun":"schedule","name":"nightly","queue":null,"detail":null}');
INSERT INTO events VALUES(0,5,'{"at":"2024-12-30T00:19:48.458Z","by":"operator","action":"stop","noun":"schedule","name":"nightly","queue":null,"detail":null}');
INSERT INTO events VALUES(0,6,'{"at":"2024-12-30T00:19:48.504Z","by":"operator","action":"add","noun":"alert","name":"late","queue":null,"detail":null}');
INSERT INTO events VALUES(0,7,'{"at":"2024-12-30T00:19:48.789Z","by":"operator","action":"add","noun":"queue","name":"sizes","queue":"sizes","detail":null}');
INSERT INTO events VALUES(1,1,'{"event":"empty","queue":"sizes","key":null,"message_id":null,"schedule":null,"command":null,"error":null,"count":1,"at":"2024-12-30T00:19:48.799Z","holds":false,"hold":null,"alert":null,"test":false}');
INSERT INTO events VALUES(1,2,'{"event":"empty","queue":"paced","key":null,"message_id":null,"schedule":null,"command":null,"error":null,"count":1,"at":"2024-12-30T00:19:48.846Z","holds":false,"hold":null,"alert":null,"test":false}');
INSERT INTO events VALUES(1,3,'{"event":"error","queue":"work","key":"a","message_id":1,"schedule":null,"command":null,"error":"exit code 1: it broke","count":1,"at":"2024-12-30T00:19:48.864Z","holds":true,"hold":"lane","alert":null,"test":false}');
CREATE TABLE instances (
  owner TEXT, key TEXT, version INT, hash BLOB, PRIMARY KEY (owner, key)
) WITHOUT ROWID;
CREATE TABLE inbox (
  id INTEGER PRIMARY KEY, queue, key, payload, type, priority, delay, at, time_limit, dedup,
  actor, data_area, class, action, field1, field2, process, integration
, "after", after_package, "always", debounce, debounce_max, expires);
CREATE TABLE edges (
  open INT, is_package INT, prerequisite INT, dependent INT,
  PRIMARY KEY (open, is_package, prerequisite, dependent)
) WITHOUT ROWID;
INSERT INTO edges VALUES(1,0,2,3);
INSERT INTO edges VALUES(1,0,4,11);
INSERT INTO edges VALUES(1,1,5,7);
CREATE TABLE expiries (at INT, message INT, PRIMARY KEY (at, message)) WITHOUT ROWID;
INSERT INTO expiries VALUES(1735517991094,12);
CREATE TABLE lane_starts (queue INT, key TEXT, at INT, PRIMARY KEY (queue, key)) WITHOUT ROWID;
INSERT INTO lane_starts VALUES(3,'p',1735517988837);
CREATE INDEX messages_by_dedup ON messages (queue, dedup) WHERE dedup IS NOT NULL;
CREATE INDEX slots_by_due ON slots (queue, due) WHERE band = 1;
CREATE INDEX history_by_message ON history (message);
CREATE VIEW v_queues AS SELECT name, stopped,
  ifnull(sum(n * (band < 7)), 0) pending, ifnull(sum(n * (band = 7)), 0) running,
  ifnull(sum(n * (band IN (8, 9))), 0) failed, ifnull(sum(n * (band = 10)), 0) done,
  ifnull(sum(n * (band = 11)), 0) cancelled, ifnull(sum(n * (band = 8)), 0) held_lanes, last_error
FROM queues LEFT JOIN counts ON queue = id GROUP BY id;
CREATE INDEX lane_starts_by_time ON lane_starts (queue, at);
CREATE VIEW v_messages AS SELECT m.id id, name queue,
  CASE WHEN band <= 0 THEN 'waiting'
    WHEN band = 1 AND due > (julianday('now') - 2440587.5) * 864e5 THEN 'scheduled'
    WHEN band < 7 THEN 'ready' WHEN band = 7 THEN 'running' WHEN band < 10 THEN 'failed'
    WHEN band = 10 THEN 'done' ELSE 'cancelled' END state,
  key, type,
  CASE priority WHEN 0 THEN 'critical' WHEN 1 THEN 'high' WHEN 2 THEN 'normal' ELSE 'low' END priority,
  CAST(payload AS TEXT) payload,
  (SELECT CAST(data AS TEXT) FROM history WHERE message = m.id AND attempt = attempts) result,
  attempts,
  (SELECT note FROM history WHERE message = m.id AND kind IN ('failed', 'cancelled') AND band != 10
    ORDER BY id DESC) error,
  exit_code, package, row,
  strftime('%Y-%m-%dT%H:%M:%fZ', enqueued_at / 1e3, 'unixepoch') enqueued_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', started_at / 1e3, 'unixepoch') started_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', finished_at / 1e3, 'unixepoch') finished_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', due / 1e3, 'unixepoch') run_at
FROM messages m JOIN queues q ON q.id = m.queue
JOIN slots s ON s.queue = m.queue AND s.id = m.id AND band IN (-2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
COMMIT;
