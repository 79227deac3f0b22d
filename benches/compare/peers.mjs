// Fills a Node peer's queue on PostgreSQL, empties it, and prints how many jobs a second the emptying did.

import assert from "node:assert";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

// Unlike import, this looks in NODE_PATH.
const require = createRequire(import.meta.url);
const [peer, connectionString, countText] = process.argv.slice(2);
const count = Number(countText);
const payload = { pad: "x".repeat(190) };

const client = new (require("pg").Client)({ connectionString });
await client.connect();

async function graphileSeconds(worker) {
  const { Logger, run, runMigrations } = require("graphile-worker");
  const options = { connectionString, logger: new Logger(() => () => {}), noHandleSignals: true };
  await runMigrations(options);
  await client.query(
    `SELECT count(*) FROM graphile_worker.add_jobs(ARRAY(
       SELECT ('q', $1::json, NULL, NULL, NULL, NULL, NULL, NULL)::graphile_worker.job_spec FROM generate_series(1, $2)))`,
    [payload, count],
  );
  await client.query("ANALYZE graphile_worker._private_jobs");
  const { promise: allRan, resolve } = Promise.withResolvers();
  let ran = 0;
  const q = () => void (++ran === count && resolve());
  const started = performance.now();
  const runner = await run({ ...options, taskList: { q }, parsedCronItems: [], preset: { worker } });
  await allRan;
  // A job is done when its deletion has been committed.
  while ((await client.query("SELECT FROM graphile_worker._private_jobs LIMIT 1")).rowCount > 0) await sleep(2);
  const seconds = (performance.now() - started) / 1000;
  await runner.stop();
  return seconds;
}

// Sixteen producers, each of which waits for one job to be committed before it adds the next.
async function graphileAddingSeconds() {
  const { Logger, makeWorkerUtils } = require("graphile-worker");
  const utils = await makeWorkerUtils({ connectionString, logger: new Logger(() => () => {}), maxPoolSize: 16 });
  await utils.migrate();
  const produce = async () => {
    for (let added = 0; added < count / 16; added++) await utils.addJob("q", payload);
  };
  const started = performance.now();
  await Promise.all(Array.from({ length: 16 }, produce));
  const seconds = (performance.now() - started) / 1000;
  await utils.release();
  return seconds;
}

async function pgBossSeconds() {
  const boss = new (require("pg-boss").PgBoss)({ connectionString, supervise: false, schedule: false });
  await boss.start();
  await boss.createQueue("q", { policy: "key_strict_fifo" });
  for (let first = 0; first < count; first += 1000) {
    const length = Math.min(1000, count - first);
    await boss.insert("q", Array.from({ length }, (_, n) => ({ data: payload, singletonKey: `key-${n}` })));
  }
  await client.query("ANALYZE pgboss.job");
  const started = performance.now();
  for (let done = 0; done < count; ) {
    const jobs = await boss.fetch("q", { batchSize: 1000 });
    assert(jobs.length > 0);
    await boss.complete("q", jobs.map((job) => job.id));
    done += jobs.length;
  }
  const seconds = (performance.now() - started) / 1000;
  await boss.stop();
  return seconds;
}

// graphile-worker with all its batching on.
const batched = {
  concurrentJobs: 24,
  maxPoolSize: 25,
  localQueue: { size: 500 },
  completeJobBatchDelay: 0,
  failJobBatchDelay: 0,
};
const peers = {
  "graphile-default": () => graphileSeconds({}),
  "graphile-4": () => graphileSeconds({ concurrentJobs: 4 }),
  "graphile-batched": () => graphileSeconds(batched),
  "graphile-adding": graphileAddingSeconds,
  "pg-boss-fifo": pgBossSeconds,
};

const seconds = await peers[peer]();
await client.query("DROP SCHEMA IF EXISTS graphile_worker, pgboss CASCADE");
await client.end();
console.log(count / seconds);
