import { readFileSync } from "node:fs";
import { expect } from "chai";
import { bracketFormat } from "../../src/index.js";
import { inProcess } from "../support/in-process.js";
import { readerOf } from "../one-off/support.js";

const { read, refusal } = readerOf(bracketFormat);
const seedsOf = async (...given) => {
  const { ids, seeds } = await read(...given);
  return seeds.map((entrant) => ids[entrant]).join("");
};

describe("a bracket's list", () => {
  it("seeds its first rows, unless a column says otherwise", async () => {
    const [plain, seeded] = ["name,elo\nA,1\nB,9\nC,\nD,5", "name,Seed\nA,\nB,2\nC,0\nD,1"];
    expect([await seedsOf(plain), await seedsOf(plain, { seeds: 2 })]).to.deep.equal(["", "AB"]);
    expect([await seedsOf(seeded), await seedsOf(seeded, { seeds: 1 })]).to.deep.equal(["DB", "D"]);
    expect([
      await seedsOf(plain, { ratingColumn: "elo" }),
      await seedsOf(plain, { seedColumn: "elo", seeds: 2 }),
    ]).to.deep.equal(["BDA", "AD"]);
  });

  it("says when a column seeds it unasked, and leaves that column alone if nobody is to be seeded", async () => {
    expect((await read("name,Rank\nA,2400\nB,900")).notes).to.contain(
      '"Rank" seeds the entrants, the lowest number first',
    );
    expect(await seedsOf("name,Rank\nA,Gold\nB,Silver", { seeds: 0 })).to.equal("");
  });

  const EVENT = "test/samples/swiss-event-v1.json";

  it("can be a Swiss event's standings, as CSV or JSON", async () => {
    const standings = (format) => inProcess("swiss")("standings", EVENT, { format });
    const best = (await standings("json")).standings.filter(({ withdrawn }) => !withdrawn).slice(0, 4);
    for (const format of ["csv", "json"]) {
      const { ids, seeds } = await read((await standings(format)).text, { top: 4 });
      expect([ids, seeds]).to.deep.equal([best.map(({ id }) => id), [0, 1, 2, 3]]);
    }
  });

  it("leaves out who has withdrawn, says where the file's order breaks a tie, and never lets it decide who plays", async () => {
    const list = "rank,name,withdrawn\n1,A,true\n2,B,false\n2,C,false\n4,D,false\n4,E,false";
    const { ids, notes } = await read(list, { top: 2 });
    expect(ids).to.deep.equal(["B", "C"]);
    expect(notes).to.contain("1 entrant has withdrawn").and.contain('"B" on line 3 and "C" on line 4 are level');
    expect((await refusal(list, { top: 3 })).message).to.contain("are level, and only one is in the top 3");
  });

  it("is not the event's own file, or its TRF", async () => {
    const trf = (await inProcess("swiss")("export", EVENT, { format: "trf" })).text;
    for (const text of [readFileSync(EVENT, "utf8"), trf])
      expect((await refusal(text)).message).to.contain("swiss standings");
  });

  for (const [list, chosen, message] of [
    ["name\nA", {}, "takes 2 to 131,072 entrants"],
    ["name\nA\nB", { seeds: 3 }, "Give --seeds no more"],
    ["name,seed\nA,1\nB,", { seeds: 2 }, "1 entrant is ranked"],
    ["name\nA\nB", { top: 3 }, "Give --top no more"],
    ["name,seed\nA,1\nB,top", {}, 'line 3: the seed "top" is not a number'],
    ["name,club\nA,x|y\nB,x", { apart: "club" }, "line 2: a bracket keeps entrants apart by one value each"],
    ["name\nA\nB\nA", {}, "duplicate of line 2"],
  ])
    it(`is refused with “${message}”`, async () => {
      expect((await refusal(list, chosen)).message).to.contain(message);
    });
});
