import { expect } from "chai";
import { Directory } from "../../../web/worker/find/directory.js";

const NAMES = ["Seán O'Brien", "Chloé Dubois", "Łukasz Żak", "Anne-Marie Smith", "Ada", "Adam", "ADA", "王小明", "42"];
const directory = new Directory([
  ...NAMES.map((label, place) => ({ id: String(10n ** 76n + BigInt(place)), label })),
  ...["42", "47", "470", "4711", "p-12-3", "eu-2-1"].map((id) => ({ id, label: id })),
  { id: "8", name: "Bo Lee", label: "Bo Lee (8)" },
  { id: "9", name: "Bo Lee", label: "Bo Lee (9)" },
]);
const labels = (people) => people.map(({ label }) => label);

describe("the page's directory of players", () => {
  for (const [typed, meant] of [
    ["sean o’brien", ["Seán O'Brien"]],
    ["Sean OBrien", ["Seán O'Brien"]],
    ["O Brien, Sean", []],
    ["O`Brien, Seán", ["Seán O'Brien"]],
    ["chloe   dubois", ["Chloé Dubois"]],
    ["Chloe\u0301\u00a0Dubois", ["Chloé Dubois"]],
    ["lukasz zak", ["Łukasz Żak"]],
    ["anne marie smith", ["Anne-Marie Smith"]],
    ["Ａｄａｍ", ["Adam"]],
    ["EU 2 1", ["eu-2-1"]],
    ["Ada", ["Ada"]],
    ["ada", ["Ada", "ADA"]],
    ["bo lee", ["Bo Lee (8)", "Bo Lee (9)"]],
    ["Bo Lee (9)", ["Bo Lee (9)"]],
    ["9", ["Bo Lee (9)"]],
    ...["#4711", "04711", "4,711", "0x1267"].map((typed) => [typed, ["4711"]]),
    // A part of a name is nobody's name: a link must never show a stranger's match as the reader's.
    ...["Ad", "Chloe", "471", "…", "4.7", "p-1-23", "eu-1-2"].map((typed) => [typed, []]),
  ])
    it(`takes ${JSON.stringify(typed)} for ${meant.join(" or ") || "nobody"}`, () => {
      expect(labels(directory.named(typed))).to.deep.equal(meant);
    });

  it("takes a number for an id before a name", () => {
    expect(directory.named("42").map(({ id }) => id)).to.deep.equal(["42"]);
  });

  for (const [typed, offered] of [
    ["ad", ["Ada", "ADA", "Adam"]],
    ["O’B", ["Seán O'Brien"]],
    ["brien", ["Seán O'Brien"]],
    ["dub chl", ["Chloé Dubois"]],
    ["小明", ["王小明"]],
    ["#47", ["47", "470", "4711"]],
    ["Chole", ["Chloé Dubois"]],
    ["Xavier", []],
    ["'", []],
  ])
    it(`offers ${offered.join(", ") || "nobody"} for ${JSON.stringify(typed)}`, () => {
      expect(labels(directory.near(typed).people)).to.deep.equal(offered);
    });

  it("keeps a list short, with the start of a name before the start of a word before any part", () => {
    const all = ["Joanna", "Bo Ann", "Annabelle", ...Array.from({ length: 20 }, (_, number) => `Hanna ${number}`)];
    const { people, more } = new Directory(all.map((id) => ({ id, label: id }))).near("ann");
    expect([labels(people).slice(0, 3), people.length, more]).to.deep.equal([["Annabelle", "Bo Ann", "Joanna"], 6, 17]);
  });
});
