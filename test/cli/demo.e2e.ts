import { expect } from "chai";
import { drawproof, scratchFolder } from "../support/process.js";

describe("end to end: the demo", () => {
  const file = scratchFolder();

  it("verifies a day whose matches `pair` and the evidence file reproduce", async () => {
    const evidence = file("evidence.json");
    const demo = await drawproof(
      "demo",
      "--players",
      1_001,
      "--rule",
      "classic",
      "--events",
      "trace",
      "--gas-budget",
      900_000,
      "--evidence",
      evidence,
      "--json",
    );
    const { verdict, word, roster, matches, bye, gas, transactions } = demo.json();
    expect([demo.code, verdict]).to.deep.equal([0, "verified"]);
    expect(roster).to.deep.equal(Array.from({ length: 1_001 }, (_, index) => String(index + 1)));
    expect(transactions.reduce((sum, used) => sum + used)).to.equal(gas.draw);
    expect(
      [Math.max(...transactions), gas.lock, gas.request].every((used) => used > 21_000 && used <= 900_000),
    ).to.equal(true);

    const pair = await drawproof(
      "pair",
      file("roster.json", JSON.stringify(roster)),
      "--word",
      word,
      "--rule",
      "classic",
      "--json",
    );
    expect(pair.json()).to.deep.include({ matches, bye });
    expect((await drawproof("verify", evidence)).stdout)
      .to.contain("VERIFIED")
      .and.contain("LOCAL ORACLE");
  });

  it("finishes with no players and with one", async () => {
    for (const [players, bye] of [
      [0, null],
      [1, "1"],
    ]) {
      const result = (await drawproof("demo", "--players", players, "--json")).json();
      expect(result).to.deep.include({ verdict: "verified", matches: [], bye });
      expect(result.word).to.match(/^\d{60,}$/);
    }
  });
});
