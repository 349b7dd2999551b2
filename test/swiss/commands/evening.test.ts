import { readFileSync } from "node:fs";
import { expect } from "chai";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { attachBook } from "../../../src/book/contract.js";
import { EventWriter, Sender } from "../../../src/operate.js";
import { timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { localBeacon } from "../../../src/randomness/drand/rules/signature.js";
import { parseEntrants } from "../../../src/swiss/files/entrants.js";
import { parseEventFile } from "../../../src/swiss/files/event-file.js";
import { withPairSet } from "../../../src/swiss/rules/interventions.js";
import { breachOfFirstRecord, breachOfSuccession } from "../../../src/swiss/rules/succession.js";
import { encodeUpdate } from "../../../src/swiss/rules/update.js";
import { account, rpc } from "../../support/chain.js";
import { settableClock } from "../../support/drand.js";
import { inProcess } from "../../support/in-process.js";
import { failureOf, scratchFolder } from "../../support/process.js";

const ROSTER = "name,rating,club\nAda,2000,Owls\nBen,1900,\nCy,1800,\nDi,1700,Owls\nEd,1600,\nFlo,1500,";

describe("a Swiss evening", () => {
  const [file, setClock] = [scratchFolder(), settableClock()];
  const context = () => ({ rpc, project: file("") });
  const [swiss, draw] = [inProcess("swiss", context), inProcess("draw", context)];
  const refusal = async (...command) => (await failureOf(swiss(...command))).message;
  const read = (event) => parseEventFile(readFileSync(event, "utf8"));
  const pointsIn = async (event) =>
    Object.fromEntries((await swiss("standings", event)).standings.map(({ id, points }) => [id, points]));
  let events = 0;

  async function created(flags = {}) {
    const event = file(`event-${++events}.json`);
    return { event, ...(await swiss("create", event, { roster: file("club.csv", ROSTER), ...flags })) };
  }

  async function finishRound(event) {
    for (const [home] of (await swiss("pairings", event)).matches) await swiss("result", event, { winner: home });
  }

  /** Every amendment once, over three pairings by `pair`. */
  async function playEventfully(event, pair) {
    const first = await pair();
    await swiss("take-back", event, { reason: "A player was missing" });
    await swiss("join", event, { player: "Gus" });
    await swiss("bye", event, { player: "Ben", round: 2 });
    const second = await pair();
    await swiss("set-pair", event, { home: second.bye, away: second.matches[0][0] });
    await finishRound(event);
    await swiss("mend", event, { player: "Cy", name: "Cyd", rating: 1850 });
    await swiss("apart", event, { player: "Ada", and: "Ed", until: 2 });
    await swiss("rounds", event, { rounds: 3 });
    await pair();
    return { first, second };
  }

  function expectMarked({ notices, cautions }, { first }) {
    expect(notices.map(({ kind }) => kind)).to.include.members([
      ...[
        "round taken back",
        "late entry",
        "granted bye",
        "pair set by hand",
        "mended name",
        "mended rating",
        "kept apart",
        "number of rounds",
      ],
    ]);
    expect(notices.find(({ kind }) => kind === "round taken back").detail).to.contain(
      first.matches.map((match) => match.join(" v ")).join("; "),
    );
    expect(cautions.map(({ title }) => title)).to.include("ROUND 1 WAS SET BY THE ORGANISER");
  }

  it("has the new system and the current edition, unless it is told otherwise", async () => {
    expect(await created()).to.include({ system: "weighted", rules: 2, edition: 2026, sides: true });
    expect(await created({ system: "grouped", edition: 2023, sides: "no" })).to.include({
      system: "grouped",
      edition: 2023,
      sides: false,
    });
    const { points, text } = await created({ system: "double-round-robin" });
    expect([points.bye, text.includes("takes 10 rounds")]).to.deep.equal([0, true]);
  });

  it("is told when it plans too many rounds, at its creation or later", async () => {
    expect((await created({ rounds: 6 })).note).to.contain("5 rounds at most");
    const { event, note } = await created({ rounds: 5 });
    expect([note, (await swiss("withdraw", event, { player: "Ada" })).note]).to.deep.equal([undefined, undefined]);
    expect((await swiss("withdraw", event, { player: "Ben" })).note).to.contain("3 rounds at most");
    const roster = file("large.csv", ["id", ...Array.from({ length: 20 }, (_, id) => id + 1)].join("\n"));
    expect((await created({ roster, rounds: 15 })).warning).to.contain("sure of only");
  });

  it("lets a player sit a round out for half a point, as a TRF file asks, and play the next", async () => {
    const line = (rank, points, cells) =>
      `001    ${rank}      P${rank}`.padEnd(48) + `${2100 - 100 * rank}`.padEnd(33) + points.padEnd(10) + cells;
    const lines = [
      line(1, "1.0", "   3 w 1"),
      line(2, "1.0", "   4 b 1"),
      line(3, "0.5", "   1 b 0  0000 - H"),
      line(4, "0.0", "   2 w 0"),
    ];
    const { event } = await created({ roster: file("half.trf", ["012 Example", "XXR 3", ...lines].join("\n")) });
    expect((await swiss("export", event)).text).to.contain("1 b 0  0000 - H");
    const second = await swiss("pair", event, { word: 1 });
    expect([second.matches.flat().sort(), second.bye, second.grantedByes]).to.deep.equal([
      ["1", "2"],
      "4",
      [{ id: "3", grant: "half" }],
    ]);
    await finishRound(event);
    expect((await pointsIn(event))[3]).to.equal(0.5);
    expect((await swiss("pair", event, { word: 1 })).matches.flat()).to.include("3");
  });

  it("gives a bye for no points, takes one back, and gives a latecomer points for the rounds that they missed", async () => {
    const { event } = await created();
    for (const [player, flags] of [
      ["Ada", { points: "none" }],
      ["Ben", {}],
      ["Ben", { cancel: true }],
    ])
      await swiss("bye", event, { player, ...flags });
    const { matches, bye, text } = await swiss("pair", event, { word: 1 });
    expect([...matches.flat(), bye]).to.have.members(["Ben", "Cy", "Di", "Ed", "Flo"]);
    expect(text).to.match(/Zero-point bye +Ada/);
    expect(await refusal("bye", event, { player: matches[0][0], round: 1 })).to.contain("has a match in round 1");
    await finishRound(event);
    await swiss("pair", event, { word: 2 });
    await swiss("join", event, { player: "Gus", missed: "half" });
    expect(await pointsIn(event)).to.include({ Ada: 0, Gus: 1 });
  });

  it("keeps a club apart in its first rounds, also through a TRF file, and lets it meet when that is lifted", async () => {
    const meets = async (path) =>
      (await swiss("pair", path, { word: 1 })).matches.some((match) => /^(Ada,Di|1,4)$/.test(match.toSorted().join()));
    const [free, apart, lifted] = [
      await created(),
      await created({ apart: "club", until: 1 }),
      await created({ apart: "club" }),
    ];
    const trf = file("apart.trf", (await swiss("export", apart.event)).text);
    await swiss("apart", lifted.event, { lift: true });
    expect([
      await meets(free.event),
      await meets(apart.event),
      await meets(trf),
      await meets(lifted.event),
    ]).to.deep.equal([true, false, false, true]);
  });

  it("marks a round that the organiser set on every sheet, and keeps what its words gave", async () => {
    const { event } = await created();
    let word = 0;
    const { first, second } = await playEventfully(event, () => swiss("pair", event, { word: ++word }));
    const renamed = ({ matches, bye }) => JSON.parse(JSON.stringify({ matches, bye }).replace('"Cy"', '"Cyd"'));
    expect(await swiss("pairings", event, { round: 1 })).to.deep.include({
      setByOrganiser: true,
      asPaired: renamed(second),
      takenBack: [renamed(first)],
    });
    for (const [command, flags] of [
      ["pairings", {}],
      ["pairings", { byName: true }],
      ["slips", {}],
      ["crosstable", {}],
    ])
      expect((await swiss(command, event, { ...flags, round: 1, format: "html" })).text).to.contain(
        "SET BY THE ORGANISER",
      );
    expect((await swiss("pairings", event, { round: 1, format: "csv" })).note).to.contain("SET BY THE ORGANISER");
    expect((await swiss("pairings", event)).text).to.not.contain("ORGANISER");
    const report = await swiss("verify", event);
    expect(report.checks.map(({ status }) => status)).to.deep.equal(["passed", "passed", "passed", "not checked"]);
    expectMarked(report, { first });
  });

  it("verifies with no chain, with the round that was taken back among its commitments, and not if that is hidden", async () => {
    const { event } = await created();
    const fingerprints = [];
    const played = await playEventfully(event, async () => {
      const round = 30_000_000 + fingerprints.length;
      setClock(timeOfRound(round) - 60);
      fingerprints.push(
        (await swiss("pair", event, { commit: file(`commitment-${round}.json`), round, drand: "local" })).fingerprint,
      );
      return swiss("pair", event, { beacon: file("beacon.json", JSON.stringify(localBeacon(round))) });
    });
    const report = await swiss("verify", event, { fingerprint: fingerprints.join() });
    expect([report.verdict, report.commitments.length]).to.deep.equal(["verified", 3]);
    expectMarked(report, played);
    expect((await draw("verify", file("commitment-30000001.json"))).tables[0].title).to.contain("SET BY THE ORGANISER");

    const stored = JSON.parse(readFileSync(event, "utf8"));
    const amendments = stored.tournament.amendments.filter(({ kind }) => kind !== "pair");
    const pairings = stored.pairings.with(2, { ...stored.pairings[2], amendments: amendments.length });
    const hidden = file(
      "hidden.json",
      JSON.stringify({ ...stored, pairings, tournament: { ...stored.tournament, amendments } }),
    );
    expect((await swiss("verify", hidden)).verdict).to.equal("mismatch");
  });

  it("lets no name pass from one player to another, and says under which name a player was paired", async () => {
    const { event } = await created();
    await swiss("pair", event, { word: 1 });
    await swiss("mend", event, { player: "Di", name: "Dee" });
    expect(await refusal("mend", event, { player: "Ed", name: "dí." })).to.contain("Another player has had the name");
    expect((await swiss("pairings", event)).text).to.contain("Paired under an earlier name: Dee as Di.");
    const { tournament } = read(event);
    const players = tournament.players.with(4, { ...tournament.players[4], id: "Di" });
    const amendments = [...tournament.amendments, { kind: "id", player: 4, from: "Ed", to: "Di", reason: "" }];
    expect(breachOfSuccession(tournament, { ...tournament, players, amendments })).to.contain(
      "has passed from one player to another",
    );
  });

  it("has a history that holds when it is created from another event with other rounds", async () => {
    const { event } = await created({ rounds: 3 });
    await swiss("rounds", event, { rounds: 4 });
    const { tournament } = read((await created({ roster: event, rounds: 5 })).event);
    expect([tournament.terms.plannedRounds, breachOfFirstRecord(tournament)]).to.deep.equal([5, undefined]);
  });

  it("lists a round that was drawn again by forfeiting all of it, and has a verdict for amendments that lead nowhere", async () => {
    const { event } = await created();
    await swiss("pair", event, { word: 1 });
    for (const match of [1, 2, 3]) await swiss("result", event, { match, result: "both forfeit" });
    await swiss("pair", event, { word: 2 });
    expect((await swiss("verify", event)).notices[0].detail).to.contain(
      "the whole round, which was thereby drawn again",
    );
    const stored = JSON.parse(readFileSync(event, "utf8"));
    stored.tournament.amendments.push({ kind: "join", player: 5, reason: "" });
    expect((await swiss("verify", file("stray.json", JSON.stringify(stored)))).verdict).to.equal("mismatch");
  });

  it("says what a round robin loses by a bye, and where it would stop for two who are kept apart", async () => {
    expect((await created({ system: "round-robin", apart: "club" })).note).to.contain("have to meet");
    const { event } = await created({ system: "round-robin" });
    await swiss("pair", event, { word: 1 });
    await finishRound(event);
    const [[player, and]] = (
      await swiss("pair", file("table.trf", (await swiss("export", event)).text), { word: 1 })
    ).matches.map((match) => match.map((rank) => read(event).tournament.players[rank - 1].id));
    expect((await swiss("apart", event, { player, and })).note).to.contain("have to meet");
    await swiss("apart", event, { lift: true });
    await swiss("bye", event, { player: "Ada" });
    expect((await swiss("pair", event, { word: 1 })).text).to.match(/No match, since their opponent is away: \w+\./);
  });

  it("reports all the faults of a sign-up sheet in one run", async () => {
    const faults = [];
    const sheet = new TextEncoder().encode("Name,Rating\nAda,19o0\nBen,1800\nBen,1700\nCy,abc\n,1500");
    const { message } = await failureOf(parseEntrants(sheet, { onFault: (fault) => faults.push(fault) }));
    expect([message.includes("4 faults"), faults.map((fault) => /line (\d)/.exec(fault)[1]).join()]).to.deep.equal([
      true,
      "2,4,5,6",
    ]);
  });

  it("opens the stored event of version 2, whose evidence gives the same rounds and marks", async () => {
    const stored = read("test/samples/swiss-event-v2-rules-2.json");
    const { verdict, event, cautions } = await draw("verify", "test/samples/evidence-v5-swiss-rules-2.json");
    expect([verdict, event.formatVersion, event.swiss.tournament]).to.deep.equal(["verified", 2, stored.tournament]);
    expect(cautions.map(({ code }) => code)).to.include("set-by-organiser");
  });

  describe("on a chain", () => {
    before(() => swiss("deploy"));

    it("verifies with its marks, and is restored from the chain alone", async () => {
      const { event } = await created();
      const { event: number } = await swiss("register", event);
      const played = await playEventfully(event, () => swiss("pair", event));
      await finishRound(event);
      await swiss("publish", event);
      const report = await swiss("verify", event);
      expect([report.verdict, report.file.detail]).to.deep.equal([
        "verified",
        "The event's file is the same as the chain.",
      ]);
      expect(report.scope).to.contain("round 1 was SET BY THE ORGANISER");
      expectMarked(report, played);
      expect(report.sections.slice(1).map(({ title }) => title)).to.deep.equal([
        "Round 1 (taken back)",
        "Round 1",
        "Round 2",
      ]);
      await swiss("restore", file("restored.json"), { event: number });
      const [restored, own] = [file("restored.json"), event].map(read);
      expect([restored.tournament, restored.pairings, restored.rules]).to.deep.equal([own.tournament, own.pairings, 2]);
    });

    it("is a mismatch if a pair was set with no amendment", async () => {
      const { event } = await created();
      await swiss("register", event);
      await swiss("pair", event);
      const { tournament, chain } = read(event);
      const [{ home }, { away }] = tournament.rounds[0].matches;
      const writer = await EventWriter.open(
        await Sender.of(account),
        await attachBook(rpc, chain.book),
        chain.event,
        chain.terms,
      );
      await writer.amend(
        utf8ToBytes(encodeUpdate(tournament, { ...withPairSet(tournament, home, away), amendments: [] })),
      );
      const { verdict, reason } = await draw("verify", undefined, { address: chain.book, event: chain.event });
      expect([verdict, reason.includes("otherwise than it was paired")]).to.deep.equal(["mismatch", true]);
    });

    it("tells an organiser whose pairing was cut off to pair again, and accuses nobody", async () => {
      const { event } = await created();
      await swiss("register", event);
      const before = readFileSync(event, "utf8");
      await swiss("pair", event);
      const { exitCode, file: own } = await swiss("verify", file("cut-off.json", before));
      expect([exitCode, own.detail.includes("Run `swiss pair`")]).to.deep.equal([3, true]);
    });

    it("commits no more in a late round than in the second", async () => {
      const { event } = await created({
        roster: file("forty.csv", ["id", ...Array.from({ length: 40 }, (_, id) => id + 1)].join("\n")),
      });
      await swiss("register", event);
      const gas = [];
      for (let round = 1; round <= 6; round++) {
        gas.push((await swiss("pair", event)).gas.commit);
        const sheet = (await swiss("pairings", event, { format: "csv" })).text.replace(/,$/gm, ",draw");
        await swiss("result", event, { from: file("sheet.csv", sheet) });
      }
      expect(Math.max(...gas.slice(2)) <= 1.01 * gas[1], gas.join()).to.equal(true);
    });

    for (const where of ["offline", "on a chain"])
      it(`plays a released event to its end under its own rules, ${where}`, async () => {
        const released = JSON.parse(readFileSync("test/samples/swiss-event-v1.json", "utf8"));
        const event = file(`released ${where}.json`, JSON.stringify({ ...released, chain: null }));
        if (where === "on a chain") await swiss("register", event);
        expect(await refusal("bye", event, { player: released.tournament.players[0].id })).to.contain(
          "keeps version 1",
        );
        for (let { tournament } = read(event); ; { tournament } = read(event)) {
          for (const [round, { matches }] of tournament.rounds.entries())
            for (const [match, { result }] of matches.entries())
              if (result === null) await swiss("result", event, { round: round + 1, match: match + 1, result: "draw" });
          if (tournament.rounds.length === 5) break;
          expect((await swiss("pair", event, where === "offline" ? { word: 7 } : {})).system).to.be.oneOf([
            "classic",
            "grouped",
          ]);
        }
        const { verdict, checks } = await swiss("verify", event);
        expect([verdict, checks.filter(({ status }) => status === "failed")]).to.deep.equal([
          where === "offline" ? "incomplete" : "verified",
          [],
        ]);
        expect(JSON.parse(readFileSync(event, "utf8"))).to.include({ version: 1, rules: 1 });
        expect((await swiss("standings", event)).edition).to.equal(2023);
        expect(await swiss("create", file(`upgraded ${where}.json`), { roster: event, system: "weighted" })).to.include(
          { rules: 2, edition: 2026 },
        );
      });
  });
});
