import { expect } from "chai";
import { drawApart } from "../../../src/index.js";
import { commandsOf } from "../../support/in-process.js";
import { drawproof, scratchFolder } from "../../support/process.js";

describe("drawproof pair --apart", () => {
  const file = scratchFolder();
  const rosterOf = (clubs) =>
    file("clubs.csv", ["id,club", ...clubs.map((club, row) => `${row + 1},${club}`)].join("\n"));
  const command = commandsOf("draw").find(({ name }) => name === "pair");
  const pair = async (clubs, args) =>
    (await command.load())({ args: { word: "42", apart: "club", ...args } }, rosterOf(clubs));

  it("gives the library's matches, and counts the groups", async () => {
    const path = rosterOf(["Owls", "OWLS", "", "7", "7.0"]);
    const { code, json } = await drawproof("pair", path, "--apart", "club", "--word", 42, "--json");
    expect(code).to.equal(0);
    const { matches, bye } = drawApart([..."12345"], ["a", "a", null, "b", "b"], 42n);
    expect(json()).to.deep.include({ matches, bye, apart: { groups: 2, ungrouped: 1, inside: 0, insideGroup: null } });
  });

  it("says how many matches are inside which group, for every word", async () => {
    const clubs = ["Foxes", "Owls\u001b", "owls\u001b", "owls\u001b", "owls\u001b", "owls\u001b", ""];
    for (let word = 0; word < 20; word++) {
      const { json, lines } = await pair(clubs, { word: String(word), rule: "classic" });
      expect(json().apart).to.deep.equal({ groups: 2, ungrouped: 1, inside: 1, insideGroup: "Owls\u001b" });
      expect(json().matches.filter((match) => !match.includes("1") && !match.includes("7"))).to.have.length(1);
      expect(lines().slice(-3, -1)).to.deep.equal([
        "2 groups, and 1 player with no group.",
        '1 match is inside "Owls\\u001b". It has 5 of the 7 players, so no pairing has fewer.',
      ]);
    }
  });

  it("reads no groups without the flag", async () => {
    const { json, lines } = await pair(["a", "a", "", "b", "b"], { apart: undefined });
    expect(json()).not.to.have.property("apart");
    expect(json().matches.flat().join("")).to.equal("4512");
    expect(lines().join()).not.to.contain("group");
  });
});
