// `npm run gas:check` holds the snapshot to real transactions, and this holds it to what is promised.
import { expect } from "chai";
import { gasSnapshot } from "../support/gas-snapshot.js";

describe("the gas snapshot", () => {
  for (const [figure, most] of Object.entries({
    "16, matches: gas": 450_000,
    "10,000, matches: gas": 10_000 * 1_725,
    "10,000, matches: drawTransactions": 1,
    "10,000, matches: enrolment": 10_000 * 1_500,
    "10,000, matches: matchAt": 15_000,
    "10,000, matches: opponentOf": 80_000,
    "10,000, compact: gas": 10_000 * 750,
    "10,000, trace: gas": 10_000 * 3_750,
    "10,000, matches, 2,000,000 a transaction: gas": 10_000 * 2_200,
    "10,000, matches, 500,000 a transaction: matchAt": 25_000,
    "100,000, matches: gas": 100_000 * 2_700,
    "100,000, matches: largestTransaction": 2 ** 24,
    "10,000 arbitrary ids, matches: gas": 10_000 * 4_000,
    "10,000 ids, every 250th, matches: gas": 10_000 * 4_000,
  })) {
    it(`has at most ${most} for ${figure}`, () => expect(gasSnapshot[figure]).to.be.at.most(most));
  }
});
