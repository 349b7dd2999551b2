import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { expect } from "chai";
import { fingerprintOf } from "../../../src/commitment/rules/fingerprint.js";
import { DrawproofError } from "../../../src/core/errors.js";
import { formatTime } from "../../../src/core/time.js";
import { now } from "../../../src/randomness/drand/clock.js";
import { timeOfRound } from "../../../src/randomness/drand/rules/networks.js";
import { localBeacon } from "../../../src/randomness/drand/rules/signature.js";
import { REAL_BEACONS, relays, settableClock } from "../../support/drand.js";
import { inProcess } from "../../support/in-process.js";
import { drawproof, failureOf, root, scratchFolder } from "../../support/process.js";
import { drawproofHere } from "../../support/program.js";

const [swiss, draw] = [inProcess("swiss"), inProcess("draw")];

describe("a Swiss event with drand and no chain", () => {
  const [file, setClock, relay] = [scratchFolder(), settableClock(), relays()];
  const read = (path) => JSON.parse(readFileSync(path, "utf8"));
  const edit = (path, change) => {
    const event = read(path);
    change(event);
    writeFileSync(path, JSON.stringify(event));
  };
  const messageOf = async (...command) => (await failureOf(swiss(...command))).message;

  /** An event, and the fingerprints that its players have seen. */
  async function start(name) {
    const [path, seen] = [file(`${name}.json`), []];
    await swiss("create", path, { roster: file("players.txt", "Ada\nBen\nChloé\nDi\nEd\nFlo\nGus\nHal\nIda\n") });
    const event = {
      path,
      async commit(flags = {}) {
        const committed = await swiss("pair", path, {
          commit: file(`${name}-${seen.length + 1}.json`),
          drand: "local",
          ...flags,
        });
        seen.push(committed.fingerprint);
        return committed;
      },
      finish: ({ round }) => swiss("pair", path, { beacon: file("beacon.json", JSON.stringify(localBeacon(round))) }),
      pair: async (flags) => event.finish(await event.commit(flags)),
      async play({ matches }) {
        for (const [home] of matches) await swiss("result", path, { winner: home });
      },
      verify: () => swiss("verify", path, { fingerprint: seen.join() }),
    };
    return event;
  }

  it("runs three provable rounds, with changes between a commitment and its beacon", async () => {
    const event = await start("club");
    const first = await event.pair();
    await event.play(first);
    const committed = await event.commit();
    await swiss("withdraw", event.path, { player: "Ed" });
    await swiss("join", event.path, { player: "Jo" });
    await swiss("result", event.path, { round: 1, winner: first.matches[0][1], correct: true });
    const second = await event.finish(committed);
    expect([...second.matches.flat(), second.bye])
      .to.include("Ed")
      .and.not.include("Jo");
    await event.play(second);
    const third = await event.pair();
    expect(third).to.include({ round: 3, wordProven: true });
    expect(third.text).to.contain(
      `the LOCAL beacon, whose key is public. The fingerprint is ${third.beacon.fingerprint}`,
    );

    const report = await event.verify();
    expect([report.verdict, report.exitCode, report.cautions.map(({ code }) => code)]).to.deep.equal([
      "verified",
      0,
      ["local-oracle"],
    ]);
    expect(report.notices.map(({ kind }) => kind)).to.deep.equal(["withdrawal", "late entry", "correction"]);
    expect((await swiss("verify", event.path, { fingerprint: committed.fingerprint })).scope).to.contain(
      "NO FINGERPRINT was given for round 1, round 3",
    );

    // A player needs only the round's own file.
    const own = await draw("verify", committed.file, { fingerprint: committed.fingerprint });
    expect([own.verdict, own.commitment.result]).to.deep.equal([
      "verified",
      { matches: second.matches, bye: second.bye },
    ]);
  });

  it("commits, waits and pairs in one command, and then goes on with drand by itself", async () => {
    const [{ path, play }, url] = [await start("quick"), await relay.honest()];
    expect(await messageOf("pair", path, { source: "drand", drand: "local" })).to.contain(
      "Nothing was committed: there is no relay",
    );
    expect(await messageOf("pair", path, { source: "drand", relay: url })).to.contain(
      "no relay gives a valid beacon of drand's quicknet",
    );
    expect(await messageOf("pair", path, { source: "drand", out: file("quick.round-1.json") })).to.contain(
      "Give --out another path",
    );
    await play(await swiss("pair", path, { source: "drand", drand: "local", at: "2s", relay: url }));
    expect((await draw("verify", file("quick.round-1.json"))).verdict).to.equal("verified");
    const { stderr } = await drawproofHere("swiss", "pair", path, "--relay", url, "--wait", 0);
    expect(stderr).to.match(
      /^The players' file of this round is .*quick\.round-2\.json\.\nThe draw needs drand's round/m,
    );
    expect(timeOfRound(read(path).pending.beacon.round) - now()).to.be.within(20, 33);
  });

  it("refuses a round that the relays show to be public, and names the slow clock", async () => {
    const [{ path }, truth] = [await start("slow"), now()];
    const flags = { source: "drand", drand: "local", relay: await relay.honest(() => truth) };
    setClock(truth - 600);
    expect(await messageOf("pair", path, { ...flags, at: truth - 300 })).to.match(
      /public already\. This machine's clock says .* behind/,
    );
    expect(read(path)).to.not.have.property("pending");
  });

  it("gives no second roll while a round is committed, but lets a commitment be replaced before its time", async () => {
    const event = await start("once");
    const first = await event.commit({ at: "1h" });
    expect(read(event.path).version).to.equal(2);
    expect((await failureOf(event.verify())).exitCode).to.equal(3);
    for (const flags of [{ word: 1 }, { at: "1m" }, { commit: file("other.json") }])
      expect(await messageOf("pair", event.path, flags)).to.match(/^Round 1 is committed/);
    expect(await messageOf("create", file("copy.json"), { roster: event.path })).to.contain("is committed");
    const second = await event.commit({ at: "1m", recommit: true, commit: first.file });
    expect([read(first.file).fingerprint, second.round < first.round]).to.deep.equal([second.fingerprint, true]);
    setClock(timeOfRound(second.round));
    expect(await messageOf("pair", event.path, { recommit: true, commit: first.file })).to.contain(
      "is public, and binds",
    );
    await event.finish(second);
    expect(await event.verify()).to.include({ verdict: "incomplete", code: "fingerprints.other-fingerprint" });
  });

  it("says that a round is waiting, wherever the event is shown or changed", async () => {
    const event = await start("waiting");
    await event.play({ matches: (await event.pair()).matches.slice(1) });
    expect(await messageOf("result", event.path, { match: 1, result: "postponed" })).to.contain("--leave-open");
    const { fingerprint, round } = await event.commit({ at: "1h", leaveOpen: true });
    const [waiting, due] = [
      `Round 2 is committed, as ${fingerprint}, and not paired yet.`,
      formatTime(timeOfRound(round)),
    ];
    for (const name of ["pairings", "slips", "standings", "crosstable", "ratings", "export"]) {
      const { code, stderr } = await drawproofHere("swiss", name, event.path);
      expect([code, stderr], name).to.deep.equal([0, `${waiting} Run \`swiss pair\` from ${due}.\n`]);
    }
    expect((await swiss("withdraw", event.path, { player: "Ed" })).text).to.contain(
      `Round 2 is committed already, and will be paired without this change. Until ${due}, \`swiss pair --recommit\``,
    );
    expect((await swiss("result", event.path, { match: 1, result: "draw" })).text).to.contain("without this change");
    expect(await messageOf("verify", event.path, { player: "Ed" })).to.contain("the round's own file");
    setClock(timeOfRound(round));
    expect((await swiss("join", event.path, { player: "Jo" })).text).to.match(/without this change\.$/);
    expect((await drawproofHere("swiss", "pairings", event.path)).stderr).to.contain("Run `swiss pair` now.");
    await event.finish({ round });
    expect((await drawproofHere("swiss", "pairings", event.path)).stderr).to.equal("");
  });

  it("shows a result that was held back, and refuses one that was hidden for a round", async () => {
    const event = await start("steered");
    await event.play(await event.pair());
    await event.pair();
    const honest = readFileSync(event.path, "utf8");
    await event.pair({ leaveOpen: true });
    expect((await event.verify()).notices.map(({ kind }) => kind)).to.deep.equal(["open matches"]);

    writeFileSync(event.path, honest);
    edit(event.path, ({ tournament }) => (tournament.rounds[0].matches[0].result = null));
    await event.pair({ leaveOpen: true });
    edit(event.path, ({ tournament }) => (tournament.rounds[0].matches[0].result = "home"));
    expect((await swiss("verify", event.path)).reason).to.match(
      /^The input of round 3 contradicts .* without an amendment/,
    );
  });

  it("is not verified with a round that had no beacon, and accuses nobody when it is copied under other settings", async () => {
    const event = await start("mixed");
    await event.play(await event.pair());
    await swiss("create", file("longer.json"), { roster: event.path, rounds: 5 });
    await swiss("pair", file("longer.json"), { word: 1 });
    expect((await swiss("verify", file("longer.json"))).verdict).to.equal("incomplete");
    await swiss("pair", event.path, { word: 1 });
    expect(await event.verify()).to.include({
      verdict: "incomplete",
      reason: "Round 2 had no beacon, and is UNPROVEN.",
    });
  });

  it("writes over no file that somebody else's event names", async () => {
    const [event, precious] = [await start("foreign"), file("precious.json", "mine")];
    const committed = await event.commit();
    edit(event.path, ({ pending }) => (pending.file = "precious.json"));
    await event.finish(committed);
    expect(readFileSync(precious, "utf8")).to.equal("mine");
  });

  it("tells a player their match from a round's file, and loses no fingerprint that is given twice", async () => {
    const round = `${root}/test/samples/evidence-v5-commitment.json`;
    expect((await draw("verify", round, { player: "ada" })).tables.at(-1).rows).to.deep.equal([
      ["Ada", "Match 1, away against Esi"],
    ]);
    expect((await draw("verify", round, { player: "Nobody" })).text).to.contain("PLAYER NOT FOUND");
    const [other, own] = [fingerprintOf(`0x${"1".repeat(64)}`), read(round).fingerprint];
    expect((await draw("verify", round, { fingerprint: other })).text)
      .to.contain("MISMATCH")
      .and.not.contain("NO FINGERPRINT");
    const twice = ["--fingerprint", other, "--fingerprint", own];
    const { code, stdout } = await drawproof("swiss", "verify", "test/samples/swiss-event-v2.json", ...twice);
    expect([code, stdout.includes("Round 2 is committed")]).to.deep.equal([3, true]);
  });

  describe("as it was stored", () => {
    const sample = `${root}/test/samples/swiss-event-v2.json`;
    const fingerprint = "QTKX-1ZSS-E95N-TCM0-XSC3-BCA7-66KH";

    it("verifies, and pairs the round that it had committed", async () => {
      expect(await swiss("verify", sample, { fingerprint })).to.deep.include({ verdict: "verified", cautions: [] });
      copyFileSync(sample, file("stored.json"));
      const beacon = file("beacon.json", JSON.stringify(REAL_BEACONS[1]));
      expect((await swiss("pair", file("stored.json"), { beacon })).beacon.fingerprint).to.equal(
        "K3PK-C1W4-Q793-GHZB-Z5XW-B2JV-YR7K",
      );
      expect((await swiss("verify", file("stored.json"))).verdict).to.equal("verified");
    });

    it("does not verify, or crash, with any value changed that its first round rests on", async () => {
      const leaves = (value, path) =>
        typeof value === "object" && value !== null
          ? Object.entries(value).flatMap(([key, each]) => leaves(each, [...path, key]))
          : [path];
      const { pairings, tournament } = read(sample);
      const { terms, players, rounds } = tournament;
      const paths = leaves({ pairings, tournament: { terms, players: players.slice(0, 2), rounds } }, []);
      // The latest results are the organiser's word, and `proven` only words a sheet.
      for (const path of paths.filter((each) => !["result", "proven"].includes(each.at(-1)))) {
        copyFileSync(sample, file("changed.json"));
        edit(file("changed.json"), (event) => {
          const holder = path.slice(0, -1).reduce((value, key) => value[key], event);
          const was = holder[path.at(-1)];
          holder[path.at(-1)] =
            { string: () => was.replace(/.?$/, (last) => (last === "1" ? "2" : "1")), boolean: () => !was }[
              typeof was
            ]?.() ?? was + 1;
        });
        const outcome = await swiss("verify", file("changed.json"), { fingerprint }).catch((error) => error);
        expect(
          outcome instanceof DrawproofError || ["mismatch", "incomplete"].includes(outcome.verdict),
          `${path}: ${outcome.stack}`,
        ).to.equal(true);
      }
    });
  });
});
