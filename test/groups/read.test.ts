import { expect } from "chai";
import { CUP_OF_48 } from "../../scripts/support/cups.js";
import { range } from "../../src/core/list.js";
import { groupsFormat } from "../../src/index.js";
import { CUP, FOOTBALL, readerOf } from "../one-off/support.js";

const { read, refusal } = readerOf(groupsFormat);
const groupsOf = (input, word = 1n) => groupsFormat.json(input, groupsFormat.compute(input, word)).groups;
const field = (size, club = () => "", pot = () => "") =>
  ["name,club,pot", ...range(size).map((row) => `P${row},${club(row)},${pot(row)}`)].join("\n");

describe("a draw of groups", () => {
  for (const [teams, list, fix, hosts] of [
    [32, CUP, "qatar=a", { Qatar: 0 }],
    [48, CUP_OF_48, "T1=A,T2=Group B,T3=4", { T1: 0, T2: 1, T3: 3 }],
  ])
    it(`keeps football's rules for ${teams} teams`, async () => {
      const rows = new Map(
        list
          .trim()
          .split("\n")
          .map((line) => line.split(","))
          .map(([team, ...rest]) => [team, rest]),
      );
      const { input } = await read(list, { ...FOOTBALL, fix });
      for (const word of [1n, 2n, 3n]) {
        const groups = groupsOf(input, word);
        expect(new Set(groups.flat()).size).to.equal(teams);
        for (const [host, group] of Object.entries(hosts)) expect(groups[group][0]).to.equal(host);
        for (const group of groups) {
          const values = group.flatMap((team) => rows.get(team)[1].split("|"));
          const others = values.filter((value) => value !== "UEFA");
          expect(group.map((team) => rows.get(team)[0]).join()).to.equal("1,2,3,4");
          expect([values.length - others.length, others.length - new Set(others).size]).to.be.deep.oneOf([
            [1, 0],
            [2, 0],
          ]);
        }
      }
    });

  it("makes groups as even as the numbers allow, by size or by count", async () => {
    const sizes = async (size, chosen) =>
      groupsOf((await read(field(size), chosen)).input)
        .map(({ length }) => length)
        .sort();
    expect(await sizes(17, { size: 8 })).to.deep.equal([5, 6, 6]);
    expect(await sizes(10, { count: 4 })).to.deep.equal([2, 2, 3, 3]);
    expect(await sizes(3, { size: 8 })).to.deep.equal([3]);
  });

  it("spreads uneven pots over many lobbies, and those with no pot too", async () => {
    const { input, notes } = await read(
      field(1_000, undefined, (row) => (row < 20 ? "seeds" : "")),
      { size: 8, potColumn: "pot" },
    );
    const groups = groupsOf(input);
    expect(notes).to.contain("980 entrants have no pot");
    expect(new Set(groups.map(({ length }) => length))).to.deep.equal(new Set([8]));
    expect(groups.filter((group) => group.some((name) => Number(name.slice(1)) < 20))).to.have.length(20);
  });

  it("counts where chance would never hit: eight clubs of eight in eight groups", async () => {
    const { input } = await read(
      field(64, (row) => row % 8),
      { size: 8, apart: "club" },
    );
    expect(input.counted).to.not.equal(null);
    for (const group of groupsOf(input)) expect(new Set(group.map((name) => name.slice(1) % 8)).size).to.equal(8);
  });

  it("reads limits for every value, for values with commas, and from several columns", async () => {
    const list = 'club,country,city,group\nA,"Korea, South",x,\nB,"korea,  south",x,\nC,Peru,y,b\nD,Peru,Y|z,-';
    const chosen = { count: 2, apart: "city", limit: "country=Korea, South:1,country=*:0-2", fixedColumn: "group" };
    const { ids, limits, fixed } = await read(list, chosen);
    expect([ids.join(""), fixed]).to.deep.equal(["ABCD", [[2, 1]]]);
    expect(limits).to.have.deep.members([
      ["city", "x", 0, 1, [0, 1]],
      ["city", "y", 0, 1, [2, 3]],
      ["city", "z", 0, 1, [3]],
      ["country", "Korea, South", 1, 1, [0, 1]],
      ["country", "Peru", 0, 2, [2, 3]],
    ]);
  });

  it("takes the pot 1.0 for the pot 1, and says when the pots do not come out even", async () => {
    const { pots, notes } = await read("name,pot\nA,1.0\nB,1\nC,2\nD,2a", { count: 2, potColumn: "pot" });
    expect(pots.map(([name]) => name)).to.deep.equal(["1", "2", "2a"]);
    expect(notes).to.contain('"1" has 2, "2" has 1, "2a" has 1');
  });

  it("tells an entrant their group and whom they meet, with the chance of each", async () => {
    const { input } = await read(field(5), { count: 2 });
    expect(groupsFormat.player(input, [0, 1, 1, 0, 1], "p0").rows).to.deep.equal([
      ["P0", "Group A", "50%"],
      ["", "With P3", "40%"],
    ]);
    const apart = (
      await read(
        field(4, (row) => (row < 2 ? "a" : "")),
        { count: 2, apart: "club", fix: "P0=B" },
      )
    ).input;
    const [own, other] = groupsFormat.player(apart, [1, 0, 0, 1], "P0").rows;
    expect(own).to.deep.equal(["P0", "Group B", "100%"]);
    expect(other[2]).to.match(/^(49|50)(\.\d)?% ± 0\.9\d$/);
  });
});

describe("rules for groups that cannot be drawn", () => {
  for (const [what, list, chosen, message] of [
    [
      "a value has too many",
      CUP,
      { ...FOOTBALL, limit: undefined },
      "at most 1 with confederation “UEFA”, but there are 13, and 8 groups have room for 8",
    ],
    [
      "a value has too few",
      CUP,
      { ...FOOTBALL, limit: "confederation=UEFA:2-2" },
      "but there are 13, and 8 groups need 16",
    ],
    [
      "two of a pot are fixed together",
      CUP,
      { ...FOOTBALL, fix: "Qatar=A,Spain=A" },
      "exactly 1 from “Pot 1”; Qatar in group A; Spain in group A.",
    ],
    [
      "three are each apart from the others, and nothing else is named",
      "name,club,pot\nA,x|y,1\nB,y|z,2\nC,z|x,3\nD,w,1\nE,w,2\nF,,3",
      { count: 2, apart: "club", potColumn: "pot", fix: "F=A" },
      ": 6 entrants in 2 groups of 3; each group has at most 1 with club “x”; each group has at most 1 with club “y”; each group has at most 1 with club “z”. Loosen",
    ],
    [
      "only a club and two hosts together are in the way",
      "name,club,pot\nA,,1\nB,x,1\nC,x,2\nD,,2",
      { count: 2, apart: "club", fix: "A=A,D=A" },
      "each group has at most 1 with club “x”; A in group A; D in group A.",
    ],
  ])
    it(`exit with 1 and name the conflict where ${what}`, async () => {
      const { exitCode, message: said } = await refusal(list, chosen);
      expect(said).to.contain(message);
      expect(exitCode).to.equal(1);
    });

  it("are refused as too tight, and never as impossible, where they can be neither hit nor counted", async () => {
    const { exitCode, message } = await refusal(
      field(256, (row) => row % 32),
      { size: 8, apart: "club" },
    );
    expect([exitCode, message.startsWith("These rules are too tight to sample")]).to.deep.equal([2, true]);
  });

  it("are refused as too tight for their pots, where those are the cause", async () => {
    const { message } = await refusal(
      field(4_000, undefined, (row) => row % 200),
      { size: 2, potColumn: "pot" },
    );
    expect(message).to.contain("200 pots do not divide evenly among 2000 groups");
  });

  it("are no valid input, if somebody commits them by hand", () => {
    const decode = (change) => () =>
      groupsFormat.input.decode(
        groupsFormat.input.encode({
          groups: 2,
          ids: [..."abcd"],
          names: null,
          pots: [],
          limits: [],
          fixed: [],
          counted: null,
          ...change,
        }),
      );
    const apart = (...members) => ["club", members.join(), 0, 1, members];
    expect(decode({})().groups).to.equal(2);
    for (const change of [
      ...[
        { groups: 0 },
        { groups: 5 },
        { counted: 1 },
        { fixed: [[0, 2]] },
        { fixed: [[4, 0]] },
        {
          fixed: [
            [0, 0],
            [0, 1],
          ],
        },
      ],
      ...[
        { pots: [["1", [0, 1]]] },
        {
          pots: [
            ["1", [0, 1]],
            ["2", [1, 2]],
          ],
        },
        {
          pots: [
            ["1", [0, 1]],
            ["1", [2, 3]],
          ],
        },
      ],
      ...[{ limits: [apart(0, 0)] }, { limits: [apart(0, 1, 2)] }, { limits: [apart(0, 1), apart(0, 1)] }],
      { limits: [apart(0, 1), apart(1, 2), apart(0, 2)], counted: 3 },
      { limits: [apart(0, 1), apart(1, 2), apart(0, 2)] },
      ...["", "a|b"].map((value) => ({ limits: [["club", value, 0, 1, [0, 1]]] })),
      { limits: range(33).map((value) => ["club", String(value), 0, 1, [0, 1]]) },
      { limits: range(33).map((column) => [String(column), "x", 0, 1, []]) },
    ])
      expect(decode(change), JSON.stringify(change)).to.throw().with.property("exitCode", 2);
  });

  for (const [chosen, message] of [
    [{ size: undefined }, "Give --size or --count"],
    [{ count: 8 }, "Give --size or --count"],
    [{ size: undefined, count: 33 }, "33 groups cannot be made of 32"],
    [{ limit: "confederation=Europe:1-2" }, 'nobody has "Europe" under "confederation"'],
    [{ limit: "confederation=UEFA" }, "must be COLUMN=VALUE:MIN-MAX"],
    [{ limit: "confederation=UEFA:2-1" }, "Put the smaller first"],
    [{ limit: "confederation=UEFA:1-2,confederation=uefa:0-2" }, "given twice"],
    [{ limit: "continent=UEFA:1-2" }, 'there is no column "continent". Give --limit'],
    [{ fix: "Italy=A" }, 'no entrant is called "Italy"'],
    [{ fix: "Qatar=I" }, "the groups are A to H"],
    [{ fix: "Qatar=A,Qatar=B" }, "fixed in two groups"],
    [{ potColumn: "confederation" }, "in one pot only"],
  ])
    it(`are bad input with ${JSON.stringify(chosen)}`, async () => {
      const error = await refusal(CUP, { ...FOOTBALL, ...chosen });
      expect(error.message).to.contain(message);
      expect(error.exitCode).to.equal(2);
    });
});
