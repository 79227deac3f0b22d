-- A queue file of format 3, with what that format added. Later releases must open it.
PRAGMA journal_mode = WAL; PRAGMA application_id = 1902928238; PRAGMA user_version = 3;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE file (
  uid TEXT NOT NULL, last_id INT NOT NULL, generation INT NOT NULL, halted INT NOT NULL
) STRICT;
INSERT INTO file VALUES('069cd0a758f4e7f7',10,9,0);
CREATE TABLE queues (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, definition TEXT NOT NULL, stopped INT NOT NULL,
  paused_on INT, next_start INT, last_failed INT, trouble INT, last_error TEXT, processed INT
, paced_until INT, totals TEXT NOT NULL DEFAULT '{}', outages TEXT NOT NULL DEFAULT '{}') STRICT;
INSERT INTO queues VALUES(2,'loud','{"settings":{"exec":"seq 1000","keep":"36500d","max-output":"1000B","set-in":"/"},"revision":1,"created":{"by":"operator","on":"2026-12-31T19:08:18.269Z"},"modified":{"by":"operator","on":"2026-12-31T19:08:18.269Z"}}',0,NULL,NULL,0,0,NULL,1,NULL,'{"failed_attempts":0,"waits":{"count":1,"milliseconds":220},"runs":{"count":1,"milliseconds":2}}','{}');
INSERT INTO queues VALUES(3,'hook','{"settings":{"http":"http://127.0.0.1:1/","retry-interval":"1ms","keep":"36500d","accept":"token","accept-secret-file":"@DIR@token"},"revision":1,"created":{"by":"operator","on":"2026-12-31T19:08:18.297Z"},"modified":{"by":"operator","on":"2026-12-31T19:08:18.297Z"}}',0,NULL,NULL,1,2,'the request to 127.0.0.1:1 failed: Connection refused (os error 111)',0,NULL,'{"failed_attempts":8,"waits":{"count":6,"milliseconds":967},"runs":{"count":8,"milliseconds":5}}','{"":{"signs":8,"outage":{"since":"2026-12-31T19:08:18.510Z","error":"the request to 127.0.0.1:1 failed: Connection refused (os error 111)","probes":3,"next_probe":"2026-12-31T19:08:18.568Z","last_probe":3},"time_lost":"0s"}}');
INSERT INTO queues VALUES(4,'jobs','{"settings":{"commands":true,"keep":"36500d","environment":"submitter"},"revision":2,"created":{"by":"operator","on":"2026-12-31T19:08:18.399Z"},"modified":{"by":"operator","on":"2026-12-31T19:08:18.399Z"}}',1,NULL,NULL,0,0,NULL,0,NULL,'{}','{}');
INSERT INTO queues VALUES(7,'cron','{"settings":{"commands":true,"on-error":"continue","max-threads":64,"batch":1,"keep":"36500d"},"revision":2,"created":{"by":"operator","on":"2026-12-31T19:08:18.443Z"},"modified":{"by":"operator","on":"2026-12-31T19:08:18.462Z"}}',0,NULL,NULL,1,2,'exit code 1',1,NULL,'{"failed_attempts":1,"waits":{"count":2,"milliseconds":30},"runs":{"count":2,"milliseconds":20}}','{}');
CREATE TABLE messages (
  id INTEGER PRIMARY KEY, queue INT, key TEXT, type TEXT, enqueued_at INT, package INT, row INT,
  dedup TEXT, extra TEXT, payload BLOB
, checksum INT);
INSERT INTO messages VALUES(1,2,NULL,NULL,1798744098282,NULL,NULL,NULL,NULL,X'6f6e65',2053932785);
INSERT INTO messages VALUES(2,3,'a',NULL,1798744098310,NULL,NULL,NULL,NULL,X'666f722061',1263623159);
INSERT INTO messages VALUES(3,3,'b',NULL,1798744098325,NULL,NULL,NULL,NULL,X'666f722062',-765982131);
INSERT INTO messages VALUES(4,3,'c',NULL,1798744098339,NULL,NULL,NULL,NULL,X'666f722063',-1520485669);
INSERT INTO messages VALUES(5,3,'d',NULL,1798744098354,NULL,NULL,NULL,NULL,X'666f722064',993767288);
INSERT INTO messages VALUES(6,3,'e',NULL,1798744098368,NULL,NULL,NULL,NULL,X'666f722065',1279041518);
INSERT INTO messages VALUES(7,3,'f',NULL,1798744098383,NULL,NULL,NULL,NULL,X'666f722066',-717894060);
INSERT INTO messages VALUES(8,4,NULL,NULL,1798744098429,NULL,NULL,NULL,'{"command":{"args":["sh","-c","echo \"$TARGET $(umask)\""],"dir":"/","env":[["PATH","/usr/local/bin:/usr/bin:/bin"]],"environment_id":471563989443605}}',X'7368202d6320276563686f202224544152474554202428756d61736b292227',1930392679);
INSERT INTO messages VALUES(9,7,NULL,NULL,1798744098477,NULL,NULL,NULL,'{"command":{"args":["sh","-c","qlane submit -q cron -- sh -c \"[ \\$QLANE_ATTEMPT = 2 ]\""],"dir":"/","env":[["PATH","/usr/local/bin:/usr/bin:/bin"]]},"schedule":{"name":"nightly"}}',X'7368202d632022716c616e65207375626d6974202d712063726f6e202d2d207368202d63205c225b205c5c222724514c414e455f415454454d5054203d2032205d2227',-1083917029);
INSERT INTO messages VALUES(10,7,NULL,NULL,1798744098514,NULL,NULL,NULL,'{"command":{"args":["sh","-c","[ $QLANE_ATTEMPT = 2 ]"],"dir":"/","env":[["PATH","/usr/local/bin:/usr/bin:/bin"]],"environment_id":4450343589401019},"schedule":{"name":"nightly","run":9,"parent":9}}',X'7368202d6320275b2024514c414e455f415454454d5054203d2032205d27',-1243007657);
CREATE TABLE slots (
  queue INT, band INT, id INT, priority INT, due INT, attempts INT, started_at INT,
  finished_at INT, exit_code INT, claim INT, failures INT, first_failure INT, crashes INT,
  cancel INT, rare TEXT, PRIMARY KEY (queue, band, id)
) WITHOUT ROWID;
INSERT INTO slots VALUES(2,10,1,2,NULL,1,1798744098502,1798744098504,0,NULL,0,NULL,NULL,0,NULL);
INSERT INTO slots VALUES(3,5,2,2,1798744098502,2,1798744098528,NULL,NULL,NULL,1,1798744098501,NULL,0,NULL);
INSERT INTO slots VALUES(3,5,3,2,1798744098511,2,1798744098559,NULL,NULL,NULL,1,1798744098510,NULL,0,NULL);
INSERT INTO slots VALUES(3,5,4,2,1798744098511,1,1798744098506,NULL,NULL,NULL,1,1798744098510,NULL,0,NULL);
INSERT INTO slots VALUES(3,5,5,2,1798744098511,1,1798744098507,NULL,NULL,NULL,1,1798744098510,NULL,0,NULL);
INSERT INTO slots VALUES(3,5,6,2,NULL,1,1798744098507,NULL,NULL,NULL,0,NULL,NULL,0,NULL);
INSERT INTO slots VALUES(3,5,7,2,NULL,1,1798744098520,NULL,NULL,NULL,0,NULL,NULL,0,NULL);
INSERT INTO slots VALUES(4,5,8,2,NULL,0,NULL,NULL,NULL,NULL,0,NULL,NULL,0,NULL);
INSERT INTO slots VALUES(7,9,10,2,NULL,1,1798744098521,1798744098525,1,NULL,1,1798744098525,NULL,0,NULL);
INSERT INTO slots VALUES(7,10,9,2,NULL,1,1798744098500,1798744098518,0,NULL,0,NULL,NULL,0,NULL);
CREATE TABLE counts (band INT, queue INT, n INT, PRIMARY KEY (band, queue)) WITHOUT ROWID;
INSERT INTO counts VALUES(5,3,6);
INSERT INTO counts VALUES(5,4,1);
INSERT INTO counts VALUES(9,7,1);
INSERT INTO counts VALUES(10,2,1);
INSERT INTO counts VALUES(10,7,1);
CREATE TABLE lanes (
  queue INT, key TEXT, head INT, size INT, ahead INT, floor INT, PRIMARY KEY (queue, key)
) WITHOUT ROWID;
INSERT INTO lanes VALUES(3,'a',2,1,0,2);
INSERT INTO lanes VALUES(3,'b',3,1,0,3);
INSERT INTO lanes VALUES(3,'c',4,1,0,4);
INSERT INTO lanes VALUES(3,'d',5,1,0,5);
INSERT INTO lanes VALUES(3,'e',6,1,0,6);
INSERT INTO lanes VALUES(3,'f',7,1,0,7);
CREATE TABLE postings (
  queue INT, key TEXT, last INT, ids BLOB, PRIMARY KEY (queue, key, last)
) WITHOUT ROWID;
INSERT INTO postings VALUES(3,'a',2,X'0200000000000000');
INSERT INTO postings VALUES(3,'b',3,X'0300000000000000');
INSERT INTO postings VALUES(3,'c',4,X'0400000000000000');
INSERT INTO postings VALUES(3,'d',5,X'0500000000000000');
INSERT INTO postings VALUES(3,'e',6,X'0600000000000000');
INSERT INTO postings VALUES(3,'f',7,X'0700000000000000');
CREATE TABLE history (
  id INTEGER PRIMARY KEY, message INT, kind TEXT, attempt INT, started_at INT, at INT,
  exit_code INT, note TEXT, stderr BLOB, data BLOB
, layout TEXT);
INSERT INTO history VALUES(1,2,'failed',1,1798744098500,1798744098500,NULL,'the request to 127.0.0.1:1 failed: Connection refused (os error 111)',X'',X'',NULL);
INSERT INTO history VALUES(2,1,'done',1,1798744098502,1798744098504,0,NULL,X'',X'310a320a330a340a350a360a370a380a390a31300a31310a31320a31330a31340a31350a31360a31370a31380a31390a32300a32310a32320a32330a32340a32350a32360a32370a32380a32390a33300a33310a33320a33330a33340a33350a33360a33370a33380a33390a34300a34310a34320a34330a34340a34350a34360a34370a34380a34390a35300a35310a35320a35330a35340a35350a35360a35370a35380a35390a36300a36310a36320a36330a36340a36350a36360a36370a36380a36390a37300a37310a37320a37330a37340a37350a37360a37370a37380a37390a38300a38310a38320a38330a38340a38350a38360a38370a38380a38390a39300a39310a39320a39330a39340a39350a39360a39370a39380a39390a3130300a3130310a3130320a3130330a3130340a3130350a3130360a3130370a3130380a3130390a3131300a3131310a3131320a3131330a3131340a3131350a3131360a3131370a3131380a3131390a3132300a3132310a3132320a3132330a3132340a3132350a3132360a3132370a3132380a3132390a3133300a3133310a3133320a3133330a3133340a3133350a3133360a3133370a3133380a3133390a3134300a3134310a3134320a3134330a3134340a3134350a3134360a3134370a3134380a3134390a3135300a3135310a3135320a0a5b32393537206279746573206c656674206f75745d0a39320a3839330a3839340a3839350a3839360a3839370a3839380a3839390a3930300a3930310a3930320a3930330a3930340a3930350a3930360a3930370a3930380a3930390a3931300a3931310a3931320a3931330a3931340a3931350a3931360a3931370a3931380a3931390a3932300a3932310a3932320a3932330a3932340a3932350a3932360a3932370a3932380a3932390a3933300a3933310a3933320a3933330a3933340a3933350a3933360a3933370a3933380a3933390a3934300a3934310a3934320a3934330a3934340a3934350a3934360a3934370a3934380a3934390a3935300a3935310a3935320a3935330a3935340a3935350a3935360a3935370a3935380a3935390a3936300a3936310a3936320a3936330a3936340a3936350a3936360a3936370a3936380a3936390a3937300a3937310a3937320a3937330a3937340a3937350a3937360a3937370a3937380a3937390a3938300a3938310a3938320a3938330a3938340a3938350a3938360a3938370a3938380a3938390a3939300a3939310a3939320a3939330a3939340a3939350a3939360a3939370a3939380a3939390a313030300a','{"cuts":[{"at":500,"left_out":2957},null]}');
INSERT INTO history VALUES(3,3,'failed',1,1798744098506,1798744098506,NULL,'the request to 127.0.0.1:1 failed: Connection refused (os error 111)',X'',X'',NULL);
INSERT INTO history VALUES(4,4,'failed',1,1798744098506,1798744098507,NULL,'the request to 127.0.0.1:1 failed: Connection refused (os error 111)',X'',X'',NULL);
INSERT INTO history VALUES(5,5,'failed',1,1798744098507,1798744098507,NULL,'the request to 127.0.0.1:1 failed: Connection refused (os error 111)',X'',X'',NULL);
INSERT INTO history VALUES(6,6,'failed',1,1798744098507,1798744098508,NULL,'the request to 127.0.0.1:1 failed: Connection refused (os error 111)',X'',X'',NULL);
INSERT INTO history VALUES(7,9,'done',1,1798744098500,1798744098518,0,NULL,X'',X'31300a',NULL);
INSERT INTO history VALUES(8,7,'failed',1,1798744098520,1798744098521,NULL,'the request to 127.0.0.1:1 failed: Connection refused (os error 111)',X'',X'',NULL);
INSERT INTO history VALUES(9,10,'failed',1,1798744098521,1798744098523,1,'exit code 1',X'',X'',NULL);
INSERT INTO history VALUES(10,2,'failed',2,1798744098528,1798744098529,NULL,'the request to 127.0.0.1:1 failed: Connection refused (os error 111)',X'',X'',NULL);
INSERT INTO history VALUES(11,3,'failed',2,1798744098559,1798744098560,NULL,'the request to 127.0.0.1:1 failed: Connection refused (os error 111)',X'',X'',NULL);
CREATE TABLE claims (id INTEGER PRIMARY KEY, queue INT, worker INT, expires INT, cancels INT, thread INT);
CREATE TABLE documents (kind TEXT, name TEXT, body TEXT, PRIMARY KEY (kind, name)) WITHOUT ROWID;
INSERT INTO documents VALUES('environment','4450343589401019','{"environment":{"id":4450343589401019,"umask":23,"variables":[["QLANE_DATA_AREA",""],["QLANE_ATTEMPT","1"],["QLANE_PROCESS",""],["USER","operator"],["QLANE_KEY",""],["QLANE_QUEUE","cron"],["TARGET","staging"],["QLANE_SCHEDULE","nightly"],["QLANE_HOST","server"],["QLANE_SLOT","1"],["QLANE_TYPE",""],["QLANE_RUN","9"],["QLANE_FIELD1",""],["PATH","/usr/local/bin:/usr/bin:/bin"],["QLANE_FIELD2",""],["QLANE_ACTION",""],["QLANE_INTEGRATION",""],["QLANE_AFTER",""],["QLANE_AFTER_PACKAGE",""],["QLANE_CLASS",""],["QLANE_ID","9"],["QLANE_ACTOR",""],["PWD","/"],["QLANE_PARENT","9:9:069cd0a758f4e7f7"],["TZ","UTC"]]},"is_private":true,"package":null,"messages":1}');
INSERT INTO documents VALUES('environment','471563989443605','{"environment":{"id":471563989443605,"umask":23,"variables":[["PATH","/usr/local/bin:/usr/bin:/bin"],["USER","operator"],["QLANE_HOST","server"],["TZ","UTC"],["TARGET","staging"]]},"is_private":true,"package":null,"messages":1}');
INSERT INTO documents VALUES('retry-mark','latest','{"at":"2026-12-31T19:08:18.501Z"}');
INSERT INTO documents VALUES('run','9','{"id":9,"schedule":"nightly","queue":7,"is_command":true,"state":"failed","started_at":"2026-12-31T19:08:18.500Z","finished_at":"2026-12-31T19:08:18.525Z","steps":2,"cancelled":0,"unfinished":{"7":{"open":0,"failed":1}},"last_step":10,"was_resumed":false,"relevance":"current","is_mailed":false,"printed":[],"more_printed":0,"previous":null,"next":null}');
INSERT INTO documents VALUES('schedule','nightly','{"name":"nightly","every":"36000d","overlap":"queue","default-queue":"cron","command":{"args":["sh","-c","qlane submit -q cron -- sh -c \"[ \\$QLANE_ATTEMPT = 2 ]\""],"dir":"/","env":[["PATH","/usr/local/bin:/usr/bin:/bin"]]}}');
INSERT INTO documents VALUES('schedule-state','nightly','{"name":"nightly","next":"2125-07-25T19:08:18.443Z","planned_at":"2026-12-31T19:08:18.443Z","added_at":"2026-12-31T19:08:18.443Z","timed_at":"2026-12-31T19:08:18.443Z","boot":null,"boots_without_success":0,"last_fired":"2026-12-31T19:08:18.477Z","last_message":9,"last_success":null,"skipped":0,"error":null,"current_run":9,"queued_runs":[],"last_done_run":null,"supersede_from":9,"prune_from":9}');
CREATE TABLE events (trail INT, id INT, body TEXT, PRIMARY KEY (trail, id)) WITHOUT ROWID;
INSERT INTO events VALUES(0,1,'{"at":"2026-12-31T19:08:18.269Z","by":"operator","action":"add","noun":"queue","name":"loud","queue":"loud","detail":null}');
INSERT INTO events VALUES(0,2,'{"at":"2026-12-31T19:08:18.297Z","by":"operator","action":"add","noun":"queue","name":"hook","queue":"hook","detail":null}');
INSERT INTO events VALUES(0,3,'{"at":"2026-12-31T19:08:18.399Z","by":"operator","action":"add","noun":"queue","name":"jobs","queue":"jobs","detail":null}');
INSERT INTO events VALUES(0,4,'{"at":"2026-12-31T19:08:18.399Z","by":"operator","action":"set","noun":"queue","name":"jobs","queue":"jobs","detail":"keep, environment"}');
INSERT INTO events VALUES(0,5,'{"at":"2026-12-31T19:08:18.414Z","by":"operator","action":"stop","noun":"queue","name":"jobs","queue":"jobs","detail":null}');
INSERT INTO events VALUES(0,6,'{"at":"2026-12-31T19:08:18.443Z","by":"operator","action":"add","noun":"queue","name":"cron","queue":"cron","detail":null}');
INSERT INTO events VALUES(0,7,'{"at":"2026-12-31T19:08:18.443Z","by":"operator","action":"add","noun":"schedule","name":"nightly","queue":null,"detail":null}');
INSERT INTO events VALUES(0,8,'{"at":"2026-12-31T19:08:18.462Z","by":"operator","action":"set","noun":"queue","name":"cron","queue":"cron","detail":"keep"}');
INSERT INTO events VALUES(0,9,'{"at":"2026-12-31T19:08:18.477Z","by":"operator","action":"run","noun":"schedule","name":"nightly","queue":null,"detail":"message 9"}');
INSERT INTO events VALUES(1,1,'{"event":"retry","queue":"hook","key":"a","message_id":2,"schedule":null,"run":null,"command":null,"error":"the request to 127.0.0.1:1 failed: Connection refused (os error 111)","count":1,"at":"2026-12-31T19:08:18.501Z","holds":false,"hold":null,"alert":null,"test":false,"output":null}');
INSERT INTO events VALUES(1,2,'{"event":"empty","queue":"loud","key":null,"message_id":null,"schedule":null,"run":null,"command":null,"error":null,"count":1,"at":"2026-12-31T19:08:18.510Z","holds":false,"hold":null,"alert":null,"test":false,"output":null}');
INSERT INTO events VALUES(1,3,'{"event":"retry","queue":"hook","key":"b","message_id":3,"schedule":null,"run":null,"command":null,"error":"the request to 127.0.0.1:1 failed: Connection refused (os error 111)","count":1,"at":"2026-12-31T19:08:18.510Z","holds":false,"hold":null,"alert":null,"test":false,"output":null}');
INSERT INTO events VALUES(1,4,'{"event":"retry","queue":"hook","key":"c","message_id":4,"schedule":null,"run":null,"command":null,"error":"the request to 127.0.0.1:1 failed: Connection refused (os error 111)","count":1,"at":"2026-12-31T19:08:18.510Z","holds":false,"hold":null,"alert":null,"test":false,"output":null}');
INSERT INTO events VALUES(1,5,'{"event":"retry","queue":"hook","key":"d","message_id":5,"schedule":null,"run":null,"command":null,"error":"the request to 127.0.0.1:1 failed: Connection refused (os error 111)","count":1,"at":"2026-12-31T19:08:18.510Z","holds":false,"hold":null,"alert":null,"test":false,"output":null}');
INSERT INTO events VALUES(1,6,'{"event":"error","queue":"hook","key":"e","message_id":6,"schedule":null,"run":null,"command":null,"error":"the request to 127.0.0.1:1 failed: Connection refused (os error 111)","count":1,"at":"2026-12-31T19:08:18.510Z","holds":true,"hold":"outage","alert":null,"test":false,"output":null}');
INSERT INTO events VALUES(1,7,'{"event":"error","queue":"cron","key":null,"message_id":10,"schedule":"nightly","run":9,"command":"sh -c ''[ $QLANE_ATTEMPT = 2 ]''","error":"exit code 1","count":1,"at":"2026-12-31T19:08:18.525Z","holds":false,"hold":null,"alert":null,"test":false,"output":null}');
INSERT INTO events VALUES(1,8,'{"event":"empty","queue":"cron","key":null,"message_id":null,"schedule":null,"run":null,"command":null,"error":null,"count":1,"at":"2026-12-31T19:08:18.525Z","holds":false,"hold":null,"alert":null,"test":false,"output":null}');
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
CREATE TABLE expiries (at INT, message INT, PRIMARY KEY (at, message)) WITHOUT ROWID;
CREATE TABLE lane_starts (queue INT, key TEXT, at INT, PRIMARY KEY (queue, key)) WITHOUT ROWID;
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
  (SELECT ifnull((SELECT group_concat(data, '') FROM history
    WHERE message = m.id AND kind = 'output' AND instr(h.layout, note)), '')
    || data FROM history h WHERE message = m.id AND attempt = attempts AND kind != 'output') result,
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
