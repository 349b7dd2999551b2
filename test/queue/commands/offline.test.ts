import { expect } from "chai";
import { parseTickets } from "../../../src/queue/files/tickets.js";
import { inProcess } from "../../support/in-process.js";
import { drawproof, failureOf, scratchFolder } from "../../support/process.js";

describe("one tick offline", () => {
  const file = scratchFolder();
  const command = inProcess("queue");
  const run = (name, text, flags) => command(name, file("tickets.csv", text), { word: 1, ...flags });
  const refusal = async (...args) => (await failureOf(run(...args))).message;
  const sorted = (groups) => groups.map((group) => group.toSorted());

  it("has the published examples, through the command", async () => {
    const queue = await drawproof(
      "queue",
      "match",
      file("q.csv", "id,rating\n1,1200\n2,1180\n3,1500"),
      "--word",
      1,
      "--system",
      "classic",
      "--json",
    );
    expect(queue.json()).to.deep.include({ matches: [["2", "1"]], waiting: ["3"], wordProven: false });
    const teams = await drawproof(
      "teams",
      file("t.csv", "name,skill\nc,1220\na,1050\nd,1350\nb,1180"),
      "--word",
      1,
      "--size",
      2,
      "--json",
    );
    expect(sorted(teams.json().teams)).to.deep.equal([
      ["a", "b"],
      ["c", "d"],
    ]);
  });

  it("reads parties, regions, latencies and waits as people write them", async () => {
    const text =
      "Player;Elo;Party;Region;Ping (ms);Wait (s)\na;1.000;;EU;20 ms;20,5\nb;1.300;-;eu;30;45s\nc;1.000;7;NA;20;\nd;1.000;7.0;NA;90;\ne;1.000;;NA;5;";
    expect(await run("match", text, { maxLatency: 80 })).to.deep.include({
      matches: [["a", "b"]],
      waiting: ["c", "d", "e"],
      held: { c: "latency", d: "latency" },
    });
    expect(await refusal("match", text, { system: "classic" })).to.include('has the party "7"');
  });

  it("takes the settings for parties, and says why a party is held", async () => {
    const wide = "name,rating,party\nA1,2400,a\nA2,600,a\nB1,1500,\nB2,1500,";
    const sides = { size: 4, sides: 2 };
    for (const name of ["match", "teams"]) {
      const heldBy = async (flags) => (await run(name, wide, { ...sides, ...flags })).held;
      expect(await heldBy({ maxPartySpread: 1799.999 })).to.deep.equal({ A1: "party too wide", A2: "party too wide" });
      expect(await heldBy({ partySizeGap: 0 })).to.deep.equal({
        A1: "no party of like size",
        A2: "no party of like size",
      });
      expect((await run(name, wide, { ...sides, maxPartySpread: 1800, partySizeGap: "none" })).waiting).to.deep.equal(
        [],
      );
    }
    expect((await run("match", wide, { ...sides, bestWeight: 0.2 })).matches).to.have.length(1);
    expect((await run("match", wide, { ...sides, bestWeight: 0.25 })).matches).to.have.length(0);
    expect(await refusal("match", wide, { bestWeight: 2 })).to.include("--best-weight must be a number from 0 to 1");
    expect(await refusal("match", wide, { partySizeGap: 1 })).to.include("two sides or more");
  });

  it("shows the rating that a party counts as, and the spread that the tolerance is held against", async () => {
    const wide = "name,rating,party\nA1,2400,a\nA2,600,a\nB1,1500,\nB2,1500,lone";
    for (const [bestWeight, rating, spread] of [
      [0, 1500, 0],
      [0.2, 1680, 180],
    ]) {
      const { text, parties } = await run("match", wide, { size: 4, sides: 2, bestWeight });
      expect(parties).to.deep.equal([{ party: "a", players: ["A1", "A2"], rating }]);
      expect(text)
        .to.match(new RegExp(`^1 +${spread} `, "m"))
        .and.include(`[A1 (2400), A2 (600)] as ${rating}`);
    }
  });

  it("says of those who wait where they are, and what they accept or what holds them", async () => {
    const text = "name,rating,party,region,wait,ping\na,1,p,eu,,\nb,2,p,eu,25,\nc,900,,,,\nd,5,,us,,99";
    const waitingUnder = async (name) =>
      (await run(name, text, { size: 3, maxLatency: 50 })).text.match(/^ .*/gm).map((line) => line.split(/ {2,}/));
    expect(await waitingUnder("match")).to.deep.equal([
      ["", "[b (2), a (1)] as 1.5", "region eu, accepts a spread of 300"],
      ["", "c (900)", "accepts a spread of 200"],
      ["", "d (5)", "region us, held: latency"],
    ]);
    expect((await waitingUnder("teams")).map((cells) => cells[2])).to.deep.equal([
      "region eu",
      undefined,
      "region us, held: latency",
    ]);
  });

  it("points out regions that differ only in their spelling", async () => {
    for (const [region, count] of [
      ["eu.", 1],
      ["ｅｕ", 1],
      ["EU", 0],
      ["eu2", 0],
    ]) {
      const notes = [];
      await parseTickets(Buffer.from(`name,rating,region\na,1,eu\nb,1,${region}`), {
        onNote: (note) => notes.push(note),
      });
      expect(notes.filter((note) => note.includes("kept apart"))).to.have.length(count);
    }
  });

  it("refuses a file without ratings, or with waits in another unit", async () => {
    expect(await refusal("match", "name\na\nb")).to.include("--rating-column");
    expect(await refusal("match", "name,rating\na,1\nb,")).to.include('line 3: "b" has no rating');
    expect(await refusal("match", "name,rating,wait_ms\na,1,5000")).to.include("must be in seconds");
  });

  it("forms teams within regions and around parties, and leaves over who has waited least", async () => {
    const text =
      "name,skill,party,region,wait\na,1,p,eu,\nb,3000,p,eu,\nc,1400,,eu,\nd,1,,us,9\ne,2,,us,1\nf,3,,us,9\ng,9000,,us,9";
    const { teams, waiting } = await run("teams", text, { size: 3 });
    expect([sorted(teams), waiting]).to.deep.equal([
      [
        ["d", "f", "g"],
        ["a", "b", "c"],
      ],
      ["e"],
    ]);
  });

  it("runs a script from a file, and names the cause when it fails", async () => {
    const text = "name,skill\na,4\nb,1\nc,3";
    expect((await run("teams", text, { size: 2, policy: "arrival" })).teams).to.deep.equal([["a", "b"]]);
    expect(
      await refusal("teams", text, { size: 2, policy: file("bad.lua", "for _, u in pairs(users) do u.group = 0 end") }),
    ).to.include("group 0 has 3 users");
  });
});
