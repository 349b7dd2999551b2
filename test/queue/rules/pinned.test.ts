import { expect } from "chai";
import { createHash } from "node:crypto";
import { seedOf } from "../../../src/queue/rules/line.js";
import { DEFAULT_QUEUE_SETTINGS } from "../../../src/queue/rules/settings.js";
import { queueRules } from "../../../src/queue/rules/versions.js";
import { dice, ticketsOf } from "./by-force.js";

/** Of the matches and sides of seeded queues, with and without parties. */
function hashOf(version, partySettings = () => ({})) {
  const below = dice(8);
  const hash = createHash("sha256");
  for (let trial = 0; trial < 60; trial++) {
    const [sides, seats] = below.pick([1, 2], [1, 7], [2, 2], [2, 5], [3, 3], [2, 12]);
    const [largest, regions] = [below.pick(1, seats), below.pick(1, 3)];
    const units = Array.from({ length: below.pick(20, 60, 300) }, () => ({
      ratings: Array.from({ length: 1 + below(largest) * below(2) }, () => below(4_000) / 4),
      wait: below(40),
      region: String(below(regions)),
    }));
    const system = below.pick("balanced", "balanced", "balanced", "classic");
    const settings = { ...DEFAULT_QUEUE_SETTINGS, system, size: sides * seats, sides, ...partySettings(sides) };
    const moment = { now: 0, seed: seedOf(1n, trial) };
    for (const match of queueRules(version).seat({ tickets: ticketsOf(units), backfills: [], settings, moment })
      .matches)
      hash.update(JSON.stringify([match.tickets.map(({ player }) => player), match.sides]));
  }
  return hash.digest("hex").slice(0, 32);
}

describe("each version of the queue's rules", () => {
  it("gives the matches that it always has, since tapes replay by it", () => {
    expect([hashOf(1), hashOf(2)]).to.deep.equal([
      "9f0bae2ed6e5ccab2678761484d42cfb",
      "d5f76f4109e6f928b6652eb2e792bf91",
    ]);
  });

  it("does so under the settings for parties too", () => {
    const settings = (sides) => ({ maxPartySpread: 700, bestWeight: 0.3, partySizeGap: sides > 1 ? 0 : null });
    expect(hashOf(2, settings)).to.equal("b71c101b04ac86dfc023738829057965");
  });
});
