import { expect } from "chai";
import { readFileSync } from "node:fs";
import { simulateAction } from "../../../../src/queue/commands/simulate.js";
import { readPolicy } from "../../../../src/queue/files/policy.js";
import { arrivalStream } from "../../../../src/queue/rules/teams/arrivals.js";
import { DEFAULT_SCENARIO, simulate, waitRatioOf } from "../../../../src/queue/rules/teams/simulate.js";
import { drawproof, failureOf, scratchFolder } from "../../../support/process.js";
import { engine } from "./lua-support.js";

const act = (args) => simulateAction({ args, onProgress: () => undefined });

describe("drawproof simulate", () => {
  const file = scratchFolder();

  it("draws the population that the manual describes", () => {
    const arrivals = arrivalStream(100, 200, 0n);
    const at = (field: string, share: number) =>
      arrivals.map((each) => each[field]).sort((a, b) => a - b)[Math.floor(share * arrivals.length)];
    expect(arrivals.length).to.be.closeTo(20_000, 500);
    expect(at("skill", 0.5)).to.be.closeTo(1_500, 10);
    expect(at("skill", 0.841)).to.be.closeTo(1_800, 15);
    expect(at("latency", 0.5)).to.be.closeTo(50, 1);
    expect(at("latency", 0.95)).to.be.closeTo(134, 5);
  });

  it("measures spreads and waits, also of those who are never placed", () => {
    const scenario = { size: 2, rate: 1, seconds: 30, seed: 7n };
    const source = "if users[1].name == 'player1' then users[1].group, users[2].group = 1, 1 end";
    const [first, second, ...rest] = arrivalStream(1, 30, 7n);
    const [outcome] = simulate(engine, [{ name: "once", source }], scenario).outcomes;
    expect(outcome).to.deep.include({
      teams: 1,
      stillWaiting: rest.length,
      skillSpread: Math.abs(first.skill - second.skill),
      latencySpread: Math.abs(first.latency - second.latency),
    });
    expect(outcome.wait.longest).to.equal((30_000 - rest[0].at) / 1_000);
  });

  it("finds the default within a third of the formula's latency spread, with a shorter longest wait", async () => {
    const policies = await Promise.all(["formula", "default"].map(readPolicy));
    const [formula, ours] = simulate(engine, policies, DEFAULT_SCENARIO).outcomes;
    expect(ours.latencySpread).to.be.at.most(formula.latencySpread / 3);
    expect(ours.wait.longest).to.be.below(formula.wait.longest);
  });

  it("keeps every size of party within 1.5 times another's wait, where version 1 does not", async () => {
    for (const [contender, size, rate, seconds] of [
      ["balanced", 4, 30, 200],
      [await readPolicy("default"), 10, 20, 120],
    ]) {
      const scenario = { size, sides: 2, rate, seconds, seed: 0n, parties: 0.5, timeout: 30 };
      const [first, second] = [1, 2].map(
        (version) => simulate(engine, [contender], { ...scenario, version }).outcomes[0],
      );
      expect(second.byPartySize).to.have.length(size / 2);
      expect(waitRatioOf(second)).to.be.at.most(1.5);
      expect(waitRatioOf(first)).to.be.above(1.5);
    }
  });

  it("takes the settings for parties", async () => {
    const flags = { policy: "balanced", size: "4", parties: "1", timeout: "2s", duration: "20s" };
    const teamsWith = async (more) => (await act({ ...flags, ...more })).json().outcomes[0].teams;
    expect([(await teamsWith({})) > 0, await teamsWith({ maxPartySpread: "0" })]).to.deep.equal([true, 0]);
  });

  it("counts waits and time-outs by the size of a party", async () => {
    const output = await act({
      policy: "balanced",
      size: "6",
      sides: "2",
      parties: "0.5",
      timeout: "2s",
      duration: "100s",
    });
    const {
      arrivals,
      outcomes: [{ teams, stillWaiting, timedOut, byPartySize }],
    } = output.json();
    expect(6 * teams + stillWaiting + timedOut).to.equal(arrivals);
    expect(byPartySize[0].players).to.be.within(Math.floor(0.45 * arrivals), Math.ceil(0.55 * arrivals));
    expect(byPartySize.map(({ size, timedOut }) => [size, timedOut > 0])).to.deep.equal([
      [1, true],
      [2, true],
      [3, true],
    ]);
    expect(byPartySize.every(({ wait }) => wait.longest < 3)).to.equal(true);
    expect(output.lines().join("\n")).to.match(/Party of +Players +Timed out.*\nbalanced +1 /);
  });

  it("prints and draws a policy that places nobody", async () => {
    const output = await act({
      policy: `arrival,${file("a&b.lua", "-- Nobody.")}`,
      duration: "5s",
      out: file("chart.svg"),
    });
    expect(output.lines().join("\n")).to.match(/^Skill spread +\d+\.\d +-$/m);
    expect(readFileSync(file("chart.svg"), "utf8"))
      .to.contain("a&#38;b.lua")
      .and.not.contain("NaN");
  });

  it("gives the same JSON once built, in another process", async () => {
    const run = await drawproof("simulate", "--duration", "10s", "--size", 3, "--json");
    expect(run.json()).to.deep.equal((await act({ duration: "10s", size: "3" })).json());
    expect(run.json().outcomes.map(({ policy }) => policy)).to.deep.equal(["arrival", "formula", "default"]);
  });

  it("states its limits, and when a script failed", async () => {
    for (const [args, message] of [
      [{ size: "1" }, "--size must be a whole number from 2 to 64"],
      [{ sides: "3" }, "cannot be split into 3 equal sides"],
      [{ parties: "50" }, "--parties must be a number from 0 to 1"],
      [{ parties: "0.5", sides: "2" }, "--parties needs sides of 2 or more"],
      [{ rate: "0" }, "--rate must be a number from 0.01 to 1000"],
      [{ duration: "2h" }, "--duration must be from 1s to 1h"],
      [{ rate: "1000", duration: "1h" }, "more than 1,000,000 arrivals"],
      [{ policy: "default," }, "--policy must be up to 8 names"],
      [{ out: "chart.png" }, "--out must be a file that ends in .svg"],
      [{ policy: file("bad.lua", "\nerror('no')") }, "bad.lua, line 2: no. That was at second 1, with"],
    ]) {
      expect((await failureOf(act(args))).message).to.contain(message);
    }
  });
});
