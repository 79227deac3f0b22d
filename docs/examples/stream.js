#!/usr/bin/env node
// A stream handler in Node: doubles the number in {"n": 21}.
//   qlane queue add double --stream ./stream.js

// The message itself is at fault, so a retry cannot help.
class Reject extends Error {}

async function handle(message) {
  let n;
  try {
    n = JSON.parse(message.payload).n;
  } catch {}
  if (typeof n !== "number") throw new Reject("the payload has no number n");
  return n * 2;
}

// Not readline: some versions of it also end a line at U+2028, which a payload may hold.
async function* lines(input) {
  let rest = "";
  for await (const chunk of input.setEncoding("utf8")) {
    const parts = chunk.split("\n");
    parts[0] = rest + parts[0];
    rest = parts.pop();
    yield* parts;
  }
}

(async () => {
  for await (const line of lines(process.stdin)) {
    const message = JSON.parse(line);
    const [word, text] = await handle(message).then(
      (result) => ["ok", result],
      (error) => [error instanceof Reject ? "reject" : "fail", error.message],
    );
    // An answer is one line. Anything else belongs on stderr.
    console.log(`${word} ${message.id} ${String(text).replace(/[\r\n]+/g, " ")}`);
  }
})();
