import { expect } from "chai";
import { layoutOf } from "../../web/parts/columns.js";

const leadingOf = (header, row) =>
  header.filter((_, column) => layoutOf({ header, rows: [row] }).onPhone.cells[column] !== "folded");

describe("a wide table on a phone", () => {
  it("leads with both names of a match, and with a player's points", () => {
    const bracket = ["Match", "Upper", "Upper's seed", "Upper's club", "Lower", "Lower's seed", "Lower's club"];
    expect(leadingOf(bracket, ["1", "Ada", "1", "Rovers", "Ben", "", "United"])).to.deep.equal([
      "Match",
      "Upper",
      "Lower",
    ]);
    expect(leadingOf(["Match", "Home", "Away", "Result"], ["1", "Ada", "Ben", "Ada wins"])).to.deep.equal([
      "Match",
      "Home",
      "Away",
    ]);
    expect(leadingOf(["Rank", "Player", "Points", "Rating"], ["1", "Ada", "2.5", "1500"])).to.deep.equal([
      "Rank",
      "Player",
      "Points",
    ]);
  });
});
