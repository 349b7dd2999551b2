import { expect } from "chai";
import { checkEvidence, engineFor } from "../../../src/index.js";
import { sample } from "../../web/verdicts.js";

describe("what a tape says of a player", () => {
  it("keeps each side of a match together, with the player's own first", async () => {
    const tape = sample("v5-tape-rules-2");
    const { notes } = checkEvidence(tape, "file", { player: "a1", engine: await engineFor(tape) }).tape.player;
    expect(notes.at(-1).detail).to.include("with a2 (1005), against b1 (990), b2 (1020), in match");
  });
});
