import { expect } from "chai";
import { checkEvidence, formatEvidence } from "../../../src/index.js";
import { range, rpc, setUp } from "../../support/chain.js";
import { forged, reportOnForged } from "../../support/evidence.js";
import { inProcess } from "../../support/in-process.js";
import { playApart, setUpGroups } from "../../support/kept-apart.js";
import { nodeThat } from "../../support/node-that.js";
import { failureOf, scratchFolder } from "../../support/process.js";
import { cautionsOf, textOf, verifyDay } from "./support.js";

describe("verifying a draw that keeps named groups apart", () => {
  const ESCAPE = "\u001b[2J\u202eRoma";
  const file = scratchFolder();
  let world, honest;
  before(async () => {
    world = await setUpGroups({ [ESCAPE]: range(1, 4), Ajax: range(5, 3), Solo: [8n], "": [9n, 10n] });
    await playApart(world);
    ({ evidence: honest } = await verifyDay(world));
  });

  it("shows names as text, and says beside the verdict who named the groups and that many players have none", () => {
    const report = checkEvidence(honest, "chain", { player: 5n });
    expect([report.verdict, cautionsOf(report)]).to.deep.equal(["verified", ["groups-not-by-token", "many-ungrouped"]]);
    expect([report.draws[0].apart.largest.name, report.player.apart.group.name]).to.deep.equal([ESCAPE, "Ajax"]);
    expect(textOf(report))
      .to.contain(`By the word of ${world.groups.target}, which the operator chose: 3 groups, and 2 players with none.`)
      .and.contain('The largest, "\\u001b[2J\\u202eRoma", has 4 players.')
      .and.match(/Group +"Ajax", with 3 players here/)
      .and.match(
        new RegExp(`^VERIFIED[^]*^GROUPS NOT BY THE STADIUM'S TOKEN: They were named by ${world.groups.target}`, "m"),
      );
  });

  it("shows no name that does not hash to its group, and needs none", async () => {
    const renamed = reportOnForged(honest, ({ draw }) => (draw.groupNames = ["Other", "Ajax"]));
    expect([renamed.verdict, renamed.draws[0].apart.largest.name]).to.deep.equal(["verified", null]);
    const { selector } = world.groups.interface.getFunction("namesOf");
    const mute = nodeThat(rpc, "eth_call", (answer, [{ data }]) => (data.startsWith(selector) ? "0x01" : answer));
    const { report, evidence } = await verifyDay(world, {}, mute);
    expect([report.verdict, evidence.draws[0].groupNames]).to.deep.equal(["verified", []]);
  });

  describe("against the user's column", () => {
    const CLUBS = ["R", "r", "R", "R", "A", "A", "A", "", "Alone", ""];
    const check = (clubs, evidence = honest, flags = {}) => {
      const roster = file("roster.csv", `id,club\n${clubs.map((club, index) => `${index + 1},${club}\n`).join("")}`);
      return inProcess("draw")("verify", file("day.json", formatEvidence(evidence)), {
        roster,
        apart: "club",
        ...flags,
      });
    };

    it("holds if the same players belong together, under any names", async () => {
      const { verdict, checks } = await check(CLUBS);
      expect([verdict, checks.some(({ code }) => code === "your-groups.holds")]).to.deep.equal(["verified", true]);
    });

    it("names two players who were parted, or were not, against the column", async () => {
      for (const [clubs, reason] of [
        [CLUBS.with(9, "A"), /5 \(line 6\) and 10 \(line 11\) are in one group by your roster, and were not frozen/],
        [CLUBS.with(9, "Alone"), /9 \(line 10\) and 10 \(line 11\) are in one group by your roster/],
        [CLUBS.with(3, ""), /1 \(line 2\) and 4 \(line 5\) were frozen as one group in venue 0, and are not one by/],
        [CLUBS.with(2, "B").with(3, "B"), /1 \(line 2\) and 3 \(line 4\) were frozen as one group/],
      ]) {
        const report = await check(clubs);
        expect(report).to.include({ verdict: "mismatch", code: "your-groups.mismatch" });
        expect(report.reason).to.match(reason);
      }
    });

    it("is a mismatch for a draw that keeps nobody apart, and incomplete without the owners' logs", async () => {
      const plain = await setUp({ players: range(1, 10) });
      await plain.playDay();
      expect((await check(CLUBS, (await verifyDay(plain)).evidence)).reason).to.contain("keeps nobody apart");
      const without = forged(
        honest,
        ({ draw, logsOf }) => (draw.logs = draw.logs.filter((log) => !logsOf("OwnersFrozen").includes(log))),
      );
      expect((await check(CLUBS, without)).verdict).to.equal("incomplete");
    });

    it("is refused without a roster", async () => {
      const asked = inProcess("draw")("verify", file("day.json", formatEvidence(honest)), { apart: "club" });
      expect((await failureOf(asked)).message).to.contain("Give that file with --roster");
    });
  });
});
