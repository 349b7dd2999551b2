// Beacons, true and false, and relays that misbehave. No test asks a real relay.
import { once } from "node:events";
import { createServer } from "node:http";
import { mock } from "node:test";
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { startLocalRelay } from "../../src/randomness/drand/commands/relay.js";
import { now } from "../../src/randomness/drand/clock.js";
import { signatureInWords } from "../../src/randomness/drand/rules/signature.js";

const { G1, fields } = bls12_381;
const { Fp } = fields;

/** As quicknet published them. The first has the larger y of its x, and the second the smaller. */
export const REAL_BEACONS = [
  {
    round: 1000,
    signature: "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b19576350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39",
    randomness: "fe290beca10872ef2fb164d2aa4442de4566183ec51c56ff3cd603d930e54fdd",
  },
  {
    round: 20_791_007,
    signature: "8d2c8bbc37170dbacc5e280a21d4e195cff5f32a19fd6a58633fa4e4670478b5fb39bc13dd8f8c4372c5a76191198ac5",
    randomness: "f4ad45db792e14676c62891989b804504e09bf0029cd472143d958649ab3c88a",
  },
];

export const inWords = (...elements) => elements.flatMap((each) => [each >> 256n, BigInt.asUintN(256, each)]);

function compressed(x, y) {
  const flags = 2n * y > Fp.ORDER ? 0b101n : 0b100n;
  return ((flags << 381n) | x).toString(16);
}

/** A point of order 3. Added to a signature it changes no pairing, so only a check of the subgroup refuses the sum. */
const SMALL_ORDER = { x: 0n, y: 2n };

function sum(p, q) {
  const slope = Fp.div(Fp.sub(q.y, p.y), Fp.sub(q.x, p.x));
  const x = Fp.sub(Fp.sub(Fp.sqr(slope), p.x), q.x);
  return { x, y: Fp.sub(Fp.mul(slope, Fp.sub(p.x, x)), p.y) };
}

/** Each as a verifier would meet it, and as a contract would. The beacon's x must leave room for the modulus on top. */
export function forgeriesOf(beacon) {
  const { round, signature } = beacon;
  const { x, y } = G1.Point.fromHex(signature).toAffine();
  const at = (px, py) => ({ round, signature: compressed(px, py), words: inWords(px, py) });
  const outside = sum({ x, y }, SMALL_ORDER);
  return {
    "the wrong round": { round: round + 1, signature, words: signatureInWords(beacon) },
    "a flipped bit": at(x ^ 1n, y),
    "the other y": at(x, Fp.neg(y)),
    "an x that is not canonical": at(x + Fp.ORDER, y),
    "a y that is not canonical": {
      round,
      signature: [x, y].map((each) => each.toString(16).padStart(96, "0")).join(""),
      words: inWords(x, y + Fp.ORDER),
    },
    "stray high bits": { round, signature: `00${signature}`, words: inWords(x + 2n ** 384n, y) },
    "a point off the subgroup": at(outside.x, outside.y),
    "the point at infinity": { round, signature: "c0".padEnd(96, "0"), words: [0n, 0n, 0n, 0n] },
  };
}

/** This machine's clock, for the enclosing suite. It is set right after each test, and goes on ticking when it is set. */
export function settableClock() {
  afterEach(() => mock.restoreAll());
  const real = Date.now;
  return (seconds) => {
    const offset = 1_000 * seconds - real();
    mock.restoreAll();
    mock.method(Date, "now", () => real() + offset);
  };
}

/** Relays on loopback, which are closed after the enclosing suite. Each function gives one's URL. */
export function relays() {
  const closers = [];
  after(() => closers.forEach((close) => close()));
  return {
    async honest(clock = now) {
      const { url, close } = await startLocalRelay(0, clock);
      closers.push(close);
      return url;
    },
    async that(answer) {
      const server = createServer(answer);
      await once(server.listen(0, "127.0.0.1"), "listening");
      closers.push(() => server.close().closeAllConnections());
      return `http://127.0.0.1:${server.address().port}`;
    },
  };
}
