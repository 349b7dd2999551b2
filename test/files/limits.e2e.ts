import { expect } from "chai";
import { AWKWARD_ROSTERS } from "../../scripts/support/awkward-rosters.js";
import { runNode, scratchFolder } from "../support/process.js";

const ROWS = 60_000;
const HEAP_MB = 96;

describe(`end to end: drawproof pair, with a heap of ${HEAP_MB} MB`, () => {
  const file = scratchFolder();

  for (const roster of AWKWARD_ROSTERS) {
    it(`answers for a .${roster.ending} file: ${roster.fault.toLowerCase()}`, async () => {
      const path = file(`roster.${roster.ending}`, roster.make(ROWS));
      const command = ["dist/src/cli/main.js", "pair", path, "--word", "1"];
      const { code, stdout, stderr } = await runNode([`--max-old-space-size=${HEAP_MB}`, ...command]);
      expect((stdout + stderr).slice(0, 1_000)).to.match(roster.outcome);
      expect(code).to.equal(stdout === "" ? 2 : 0);
    });
  }
});
