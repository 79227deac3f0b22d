-- A queue file of format 1, with every kind of definition and every state. Later releases must open it.
PRAGMA journal_mode = WAL; PRAGMA application_id = 1902928238; PRAGMA user_version = 1; BEGIN;
CREATE TABLE file (
  uid TEXT NOT NULL, last_id INT NOT NULL, generation INT NOT NULL, shut_down INT NOT NULL
) STRICT;
INSERT INTO file VALUES ('d279c822f5f53145', 13, 18, 0);
CREATE TABLE queues (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, definition TEXT NOT NULL, stopped INT NOT NULL,
  paused_on INT, next_start INT, last_failed INT, trouble INT, last_error TEXT, processed INT
) STRICT;
INSERT INTO queues VALUES (2, 'work', '{"settings":{"exec":"p=$(cat); if [ \"$p\" = ''lane head'' ] && [ ! -e mended ]; then echo it broke >&2; exit 1; fi; if [ \"$p\" = ''was running'' ] && [ ! -e mended ]; then touch started; sleep 60; fi; echo \"$p\" >> out","types":["note"],"keep":"36500d","attr":["team=ops"],"set-in":"@DIR@"},"revision":1,"created":{"by":"operator","on":"2026-12-25T12:45:48.615Z"},"modified":{"by":"operator","on":"2026-12-25T12:45:48.615Z"}}', 0, NULL, NULL, 0, 2, 'exit code 1: it broke', 1);
INSERT INTO queues VALUES (8, 'service.default-event', '{"settings":{"retry":"backoff","retry-max-interval":"1m","max-attempts":4294967295,"batch":500},"owner":{"service":"default-event"},"revision":1,"created":{"by":"operator","on":"2026-12-25T12:45:48.709Z"},"modified":{"by":"operator","on":"2026-12-25T12:45:48.709Z"}}', 0, NULL, NULL, 0, 0, NULL, 1);
INSERT INTO queues VALUES (9, 'service.default-publisher', '{"settings":{"retry":"backoff","retry-max-interval":"1m","max-attempts":1,"batch":500},"owner":{"service":"default-publisher"},"revision":1,"created":{"by":"operator","on":"2026-12-25T12:45:48.709Z"},"modified":{"by":"operator","on":"2026-12-25T12:45:48.709Z"}}', 0, NULL, NULL, 0, 0, NULL, 0);
INSERT INTO queues VALUES (11, 'subscriber.sub', '{"settings":{"exec":"{ cat; echo; } >> out","keep":"36500d","set-in":"@DIR@","sender":{"name":"out","agents":2,"poll":null,"stopped":false}},"owner":{"subscriber":"sub"},"revision":2,"created":{"by":"operator","on":"2026-12-25T12:45:48.730Z"},"modified":{"by":"operator","on":"2026-12-25T12:45:48.745Z"}}', 0, NULL, NULL, 0, 0, NULL, 1);
INSERT INTO queues VALUES (12, 'service.orders', '{"settings":{"retry":"backoff","retry-max-interval":"1m","max-attempts":2,"batch":500},"owner":{"service":"orders"},"revision":1,"created":{"by":"operator","on":"2026-12-25T12:45:48.737Z"},"modified":{"by":"operator","on":"2026-12-25T12:45:48.737Z"}}', 0, NULL, NULL, 0, 0, NULL, 1);
INSERT INTO queues VALUES (16, 'qlane.notices', '{"settings":{"time-limit":"30s","on-error":"continue","retry":"backoff","retry-max-interval":"5m","retry-expiry":"3d"},"revision":1,"created":{"by":"operator","on":"2026-12-25T12:45:48.783Z"},"modified":{"by":"operator","on":"2026-12-25T12:45:48.783Z"}}', 0, NULL, NULL, 0, 0, NULL, 1);
INSERT INTO queues VALUES (17, 'crm-EOIO_G', '{"settings":{"exec":"{ cat; echo; } >> out","order":"strict","set-in":"@DIR@"},"owner":{"group":"crm/G"},"revision":1,"created":{"by":"operator","on":"2026-12-25T12:45:48.929Z"},"modified":{"by":"operator","on":"2026-12-25T12:45:48.929Z"}}', 0, NULL, NULL, 0, 0, NULL, 0);
INSERT INTO queues VALUES (18, 'jobs', '{"settings":{"commands":true},"revision":1,"created":{"by":"operator","on":"2026-12-25T12:45:48.937Z"},"modified":{"by":"operator","on":"2026-12-25T12:45:48.937Z"}}', 0, NULL, NULL, 0, 0, NULL, 0);
CREATE TABLE messages (
  id INTEGER PRIMARY KEY, queue INT, key TEXT, type TEXT, enqueued_at INT, package INT, row INT,
  dedup TEXT, extra TEXT, payload BLOB
);
INSERT INTO messages VALUES (1, 2, 'k', NULL, 1798202748623, NULL, NULL, NULL, NULL, CAST('lane head' AS BLOB));
INSERT INTO messages VALUES (2, 2, 'k', NULL, 1798202748630, NULL, NULL, NULL, NULL, CAST('lane follower' AS BLOB));
INSERT INTO messages VALUES (3, 2, NULL, NULL, 1798202748637, NULL, NULL, 'd', NULL, CAST('done' AS BLOB));
INSERT INTO messages VALUES (4, 2, NULL, NULL, 1798202748645, NULL, NULL, NULL, NULL, CAST('cancelled' AS BLOB));
INSERT INTO messages VALUES (5, 2, NULL, NULL, 1798202748659, NULL, NULL, NULL, NULL, CAST('scheduled' AS BLOB));
INSERT INTO messages VALUES (7, 16, 'watch 8b234ae7 work error', 'error', 1798202748783, NULL, NULL, NULL, NULL, CAST('{"event":"error","queue":"work","key":"k","message_id":1,"error":"exit code 1: it broke","count":1,"at":"2026-12-25T12:45:48.783Z","holds":true,"hold":"lane","alert":null,"test":false,"target":{"notify-exec":"true","dir":"@DIR@"}}' AS BLOB));
INSERT INTO messages VALUES (9, 11, 'order:1', 'all', 1798202748793, NULL, NULL, NULL, NULL, CAST('{"object":"order","profile":"all","op":"create","key":{"id":1},"version":1,"data":{"id":1,"status":"new","lines":[{"id":1,"order_id":1,"qty":2}],"system":"shop"}}' AS BLOB));
INSERT INTO messages VALUES (10, 2, NULL, NULL, 1798202748810, NULL, NULL, NULL, NULL, CAST('was running' AS BLOB));
INSERT INTO messages VALUES (11, 2, NULL, NULL, 1798202748921, NULL, NULL, NULL, '{"route":{"actor":"batch"},"routed_by":"mapping 1 (try 6)"}', CAST('ready' AS BLOB));
INSERT INTO messages VALUES (12, 17, NULL, 'account', 1798202748929, NULL, NULL, NULL, '{"route":{"integration":"crm"},"routed_by":"group crm/G"}', CAST('grouped' AS BLOB));
INSERT INTO messages VALUES (13, 18, NULL, NULL, 1798202748937, NULL, NULL, NULL, '{"command":{"args":["sh","-c","echo a command >> out"],"dir":"@DIR@","env":[["PATH","/usr/bin:/bin"]]}}', CAST('sh -c ''echo a command >> out''' AS BLOB));
CREATE TABLE slots (
  queue INT, band INT, id INT, priority INT, due INT, attempts INT, started_at INT,
  finished_at INT, exit_code INT, claim INT, failures INT, first_failure INT, crashes INT,
  cancel INT, PRIMARY KEY (queue, band, id)
) WITHOUT ROWID;
INSERT INTO slots VALUES (2, 0, 2, 2, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO slots VALUES (2, 1, 5, 2, 4922899200000, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO slots VALUES (2, 4, 11, 1, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO slots VALUES (2, 7, 10, 2, NULL, 1, 1798202748820, NULL, NULL, 1342356489157431, 0, NULL, NULL, 0);
INSERT INTO slots VALUES (2, 8, 1, 2, NULL, 1, 1798202748780, 1798202748783, 1, NULL, 1, 1798202748783, NULL, 0);
INSERT INTO slots VALUES (2, 10, 3, 2, NULL, 1, 1798202748786, 1798202748790, 0, NULL, 0, NULL, NULL, 0);
INSERT INTO slots VALUES (2, 11, 4, 2, NULL, 0, NULL, 1798202748651, NULL, NULL, 0, NULL, NULL, 0);
INSERT INTO slots VALUES (11, 10, 9, 2, NULL, 1, 1798202748794, 1798202748796, 0, NULL, 0, NULL, NULL, 0);
INSERT INTO slots VALUES (16, 10, 7, 2, NULL, 1, 1798202748786, 1798202748789, 0, NULL, 0, NULL, NULL, 0);
INSERT INTO slots VALUES (17, 5, 12, 2, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO slots VALUES (18, 5, 13, 2, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TABLE counts (band INT, queue INT, n INT, PRIMARY KEY (band, queue)) WITHOUT ROWID;
INSERT INTO counts VALUES (0, 2, 1);
INSERT INTO counts VALUES (1, 2, 1);
INSERT INTO counts VALUES (4, 2, 1);
INSERT INTO counts VALUES (5, 17, 1);
INSERT INTO counts VALUES (5, 18, 1);
INSERT INTO counts VALUES (7, 2, 1);
INSERT INTO counts VALUES (8, 2, 1);
INSERT INTO counts VALUES (10, 2, 1);
INSERT INTO counts VALUES (10, 11, 1);
INSERT INTO counts VALUES (10, 16, 1);
INSERT INTO counts VALUES (11, 2, 1);
CREATE TABLE lanes (
  queue INT, key TEXT, head INT, size INT, ahead INT, floor INT, PRIMARY KEY (queue, key)
) WITHOUT ROWID;
INSERT INTO lanes VALUES (2, 'k', 1, 2, 0, 1);
INSERT INTO lanes VALUES (17, '', 12, 1, 0, 12);
CREATE TABLE postings (
  queue INT, key TEXT, last INT, ids BLOB, PRIMARY KEY (queue, key, last)
) WITHOUT ROWID;
INSERT INTO postings VALUES (2, 'k', 1, x'0100000000000000');
INSERT INTO postings VALUES (2, 'k', 2, x'0200000000000000');
INSERT INTO postings VALUES (11, 'order:1', 9, x'0900000000000000');
INSERT INTO postings VALUES (16, 'watch 8b234ae7 work error', 7, x'0700000000000000');
CREATE TABLE history (
  id INTEGER PRIMARY KEY, message INT, kind TEXT, attempt INT, started_at INT, at INT,
  exit_code INT, note TEXT, stderr BLOB, data BLOB
);
INSERT INTO history VALUES (1, 1, 'failed', 1, 1798202748780, 1798202748783, 1, 'exit code 1: it broke', CAST('it broke
' AS BLOB), CAST('' AS BLOB));
CREATE TABLE claims (id INTEGER PRIMARY KEY, queue INT, worker INT, expires INT, cancels INT);
INSERT INTO claims VALUES (1342356489157431, 2, 1160272918622999, NULL, 0);
CREATE TABLE documents (kind TEXT, name TEXT, body TEXT, PRIMARY KEY (kind, name)) WITHOUT ROWID;
INSERT INTO documents VALUES ('alert', 'many', '{"name":"many","queue":"work","pending":1000,"every":"10m","notify-exec":"true","dir":"@DIR@"}');
INSERT INTO documents VALUES ('burst', 'queue work: exec true / work / error', '{"name":"queue work: exec true / work / error","quiet_until":"2026-12-25T12:46:48.783Z","gathering":null}');
INSERT INTO documents VALUES ('config', 'literal.WORK', '{"key":"literal.WORK","value":"Everyday work"}');
INSERT INTO documents VALUES ('counter', 'mapping', '{"of":"mapping","last":1}');
INSERT INTO documents VALUES ('group', 'crm/G', '{"integration":"crm","name":"G","settings":{"exec":"{ cat; echo; } >> out","order":"strict","types":["account","contact"],"set-in":"@DIR@"}}');
INSERT INTO documents VALUES ('mapping', 'm actor:5:batch', '{"id":1,"queue":"work","priority":"high","route":{"actor":"batch"}}');
INSERT INTO documents VALUES ('object', 'order', '{"name":"order","source":"app","table":"orders","child":["lines"],"layout":{"root":"orders","key":["id"],"children":[{"table":"lines","columns":["order_id"],"parent":["id"]}]}}');
INSERT INTO documents VALUES ('profile', 'all', '{"name":"all","object":"order","fixed":["system=shop"]}');
INSERT INTO documents VALUES ('schedule', 'yearly', '{"name":"yearly","every":"36500d","payload":"tick","queue":"work"}');
INSERT INTO documents VALUES ('schedule-state', 'yearly', '{"name":"yearly","next":"2126-12-01T12:45:48.688Z","planned_at":"2026-12-25T12:45:48.688Z","last_fired":null,"last_message":null,"error":null}');
INSERT INTO documents VALUES ('service', 'orders', '{"name":"orders","kind":"publisher","object":["order"],"max-retries":1}');
INSERT INTO documents VALUES ('service', 'out', '{"name":"out","kind":"sender","agents":2,"subscriber":["sub"]}');
INSERT INTO documents VALUES ('source', 'app', '{"name":"app","path":"@DIR@/app.db"}');
INSERT INTO documents VALUES ('source-state', 'app', '{"name":"app","high":2,"floor":2,"restored":false,"resyncing":false,"fault":null,"backlog":{}}');
INSERT INTO documents VALUES ('subscriber', 'sub', '{"name":"sub","profile":["all"]}');
INSERT INTO documents VALUES ('type', '/note', '{"integration":null,"kind":"note","target":"work","sequence":0}');
INSERT INTO documents VALUES ('type', 'crm/account', '{"integration":"crm","kind":"account","target":"G","sequence":0}');
INSERT INTO documents VALUES ('type', 'crm/contact', '{"integration":"crm","kind":"contact","target":"G","sequence":1}');
INSERT INTO documents VALUES ('watch', 'queue work: exec true', '{"queue":"work","notify-exec":"true","dir":"@DIR@","on":["error","hold"],"every":"1m"}');
INSERT INTO documents VALUES ('worker', '1160272918622999', '{"id":1160272918622999,"pid":20660,"user":"operator","threads":5,"queues":[],"started_at":"2026-12-25T12:45:48.818Z"}');
CREATE TABLE events (trail INT, id INT, body TEXT, PRIMARY KEY (trail, id)) WITHOUT ROWID;
INSERT INTO events VALUES (0, 1, '{"at":"2026-12-25T12:45:48.615Z","by":"operator","action":"add","noun":"queue","name":"work","queue":"work","detail":null}');
INSERT INTO events VALUES (0, 2, '{"at":"2026-12-25T12:45:48.651Z","by":"operator","action":"cancel","noun":"message","name":"4","queue":"work","detail":"1 message"}');
INSERT INTO events VALUES (0, 3, '{"at":"2026-12-25T12:45:48.666Z","by":"operator","action":"set","noun":"config","name":"literal.WORK","queue":null,"detail":null}');
INSERT INTO events VALUES (0, 4, '{"at":"2026-12-25T12:45:48.673Z","by":"operator","action":"add","noun":"group","name":"crm/G","queue":null,"detail":null}');
INSERT INTO events VALUES (0, 5, '{"at":"2026-12-25T12:45:48.681Z","by":"operator","action":"add","noun":"mapping","name":"1","queue":"work","detail":"actor=batch"}');
INSERT INTO events VALUES (0, 6, '{"at":"2026-12-25T12:45:48.688Z","by":"operator","action":"add","noun":"schedule","name":"yearly","queue":null,"detail":null}');
INSERT INTO events VALUES (0, 7, '{"at":"2026-12-25T12:45:48.702Z","by":"operator","action":"add","noun":"source","name":"app","queue":null,"detail":null}');
INSERT INTO events VALUES (0, 8, '{"at":"2026-12-25T12:45:48.709Z","by":"operator","action":"add","noun":"object","name":"order","queue":null,"detail":null}');
INSERT INTO events VALUES (0, 9, '{"at":"2026-12-25T12:45:48.709Z","by":"operator","action":"add","noun":"queue","name":"service.default-event","queue":"service.default-event","detail":null}');
INSERT INTO events VALUES (0, 10, '{"at":"2026-12-25T12:45:48.709Z","by":"operator","action":"add","noun":"queue","name":"service.default-publisher","queue":"service.default-publisher","detail":null}');
INSERT INTO events VALUES (0, 11, '{"at":"2026-12-25T12:45:48.721Z","by":"operator","action":"add","noun":"profile","name":"all","queue":null,"detail":null}');
INSERT INTO events VALUES (0, 12, '{"at":"2026-12-25T12:45:48.730Z","by":"operator","action":"add","noun":"queue","name":"subscriber.sub","queue":"subscriber.sub","detail":null}');
INSERT INTO events VALUES (0, 13, '{"at":"2026-12-25T12:45:48.730Z","by":"operator","action":"add","noun":"subscriber","name":"sub","queue":null,"detail":null}');
INSERT INTO events VALUES (0, 14, '{"at":"2026-12-25T12:45:48.737Z","by":"operator","action":"add","noun":"service","name":"orders","queue":null,"detail":null}');
INSERT INTO events VALUES (0, 15, '{"at":"2026-12-25T12:45:48.737Z","by":"operator","action":"add","noun":"queue","name":"service.orders","queue":"service.orders","detail":null}');
INSERT INTO events VALUES (0, 16, '{"at":"2026-12-25T12:45:48.745Z","by":"operator","action":"add","noun":"service","name":"out","queue":null,"detail":null}');
INSERT INTO events VALUES (0, 17, '{"at":"2026-12-25T12:45:48.745Z","by":"operator","action":"set","noun":"queue","name":"subscriber.sub","queue":"subscriber.sub","detail":""}');
INSERT INTO events VALUES (0, 18, '{"at":"2026-12-25T12:45:48.753Z","by":"operator","action":"add","noun":"watch","name":"queue work: exec true","queue":"work","detail":null}');
INSERT INTO events VALUES (0, 19, '{"at":"2026-12-25T12:45:48.761Z","by":"operator","action":"add","noun":"alert","name":"many","queue":"work","detail":null}');
INSERT INTO events VALUES (0, 20, '{"at":"2026-12-25T12:45:48.783Z","by":"operator","action":"add","noun":"queue","name":"qlane.notices","queue":"qlane.notices","detail":null}');
INSERT INTO events VALUES (0, 21, '{"at":"2026-12-25T12:45:48.929Z","by":"operator","action":"add","noun":"queue","name":"crm-EOIO_G","queue":"crm-EOIO_G","detail":null}');
INSERT INTO events VALUES (0, 22, '{"at":"2026-12-25T12:45:48.937Z","by":"operator","action":"add","noun":"queue","name":"jobs","queue":"jobs","detail":null}');
INSERT INTO events VALUES (1, 1, '{"event":"error","queue":"work","key":"k","message_id":1,"error":"exit code 1: it broke","count":1,"at":"2026-12-25T12:45:48.783Z","holds":true,"hold":"lane","alert":null,"test":false}');
INSERT INTO events VALUES (1, 2, '{"event":"empty","queue":"service.default-event","key":null,"message_id":null,"error":null,"count":1,"at":"2026-12-25T12:45:48.788Z","holds":false,"hold":null,"alert":null,"test":false}');
INSERT INTO events VALUES (1, 3, '{"event":"empty","queue":"service.orders","key":null,"message_id":null,"error":null,"count":1,"at":"2026-12-25T12:45:48.793Z","holds":false,"hold":null,"alert":null,"test":false}');
INSERT INTO events VALUES (1, 4, '{"event":"empty","queue":"subscriber.sub","key":null,"message_id":null,"error":null,"count":1,"at":"2026-12-25T12:45:48.796Z","holds":false,"hold":null,"alert":null,"test":false}');
CREATE TABLE instances (
  owner TEXT, key TEXT, version INT, hash BLOB, PRIMARY KEY (owner, key)
) WITHOUT ROWID;
INSERT INTO instances VALUES ('o:order', '1', 1, x'60ae2e0b9d178cb66ff9ccd95c778015');
INSERT INTO instances VALUES ('p:all', '1', 1, x'f1377dad480857742f54369946f087bf');
CREATE TABLE inbox (
  id INTEGER PRIMARY KEY, queue, key, payload, type, priority, delay, at, time_limit, dedup,
  actor, data_area, class, action, field1, field2, process, integration
);
INSERT INTO inbox VALUES (1, 'work', NULL, 'from the inbox', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE INDEX messages_by_dedup ON messages (queue, dedup) WHERE dedup IS NOT NULL;
CREATE INDEX slots_by_due ON slots (queue, due) WHERE band = 1;
CREATE INDEX history_by_message ON history (message);
CREATE VIEW v_queues AS SELECT name, stopped,
  ifnull(sum(n * (band < 7)), 0) pending, ifnull(sum(n * (band = 7)), 0) running,
  ifnull(sum(n * (band IN (8, 9))), 0) failed, ifnull(sum(n * (band = 10)), 0) done,
  ifnull(sum(n * (band = 11)), 0) cancelled, ifnull(sum(n * (band = 8)), 0) held_lanes, last_error
FROM queues LEFT JOIN counts ON queue = id GROUP BY id;
CREATE VIEW v_messages AS SELECT m.id id, name queue,
  CASE WHEN band = 0 THEN 'waiting'
    WHEN band = 1 AND due > (julianday('now') - 2440587.5) * 864e5 THEN 'scheduled'
    WHEN band < 7 THEN 'ready' WHEN band = 7 THEN 'running' WHEN band < 10 THEN 'failed'
    WHEN band = 10 THEN 'done' ELSE 'cancelled' END state,
  key, type,
  CASE priority WHEN 0 THEN 'critical' WHEN 1 THEN 'high' WHEN 2 THEN 'normal' ELSE 'low' END priority,
  CAST(payload AS TEXT) payload,
  (SELECT CAST(data AS TEXT) FROM history WHERE message = m.id AND attempt = attempts) result,
  attempts,
  (SELECT note FROM history WHERE message = m.id AND kind = 'failed' AND band != 10 ORDER BY id DESC) error,
  exit_code, package, row,
  strftime('%Y-%m-%dT%H:%M:%fZ', enqueued_at / 1e3, 'unixepoch') enqueued_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', started_at / 1e3, 'unixepoch') started_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', finished_at / 1e3, 'unixepoch') finished_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', due / 1e3, 'unixepoch') run_at
FROM messages m JOIN queues q ON q.id = m.queue
JOIN slots s ON s.queue = m.queue AND s.id = m.id AND band IN (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
COMMIT;
