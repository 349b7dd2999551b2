import { expect } from "chai";
import { readFileSync } from "node:fs";
import { apartFairness } from "../../../src/draw/commands/fairness-apart.js";
import { fairnessAction } from "../../../src/draw/commands/fairness.js";
import { drawproof, root, scratchFolder } from "../../support/process.js";
import { drawproofHere } from "../../support/program.js";

const ignoreProgress = () => undefined;

describe("drawproof fairness, with groups", () => {
  const file = scratchFolder();
  const clubs = () => file("clubs.csv", "id,club\n1,Owls\n2,OWLS\n3,owls\n4,Foxes\n5,Foxes\n6,\n7,\n8,Bears\n");

  it("gives the output of the manual", async () => {
    const { code, stdout } = await drawproof("fairness", "--groups", "3,2,3x1");
    expect(code).to.equal(0);
    expect(readFileSync(`${root}/docs/fairness.md`, "utf8")).to.contain(`\`\`\`\n${stdout}\`\`\``);
  });

  it("passes every test on the default fields", async () => {
    const { exitCode, json } = await fairnessAction({ groups: "default", draws: "1000" }, ignoreProgress);
    expect(exitCode).to.equal(0);
    expect(json().fields.map(({ inside }) => inside)).to.deep.equal([0, 0, 0, 0, 2, 0, 0, 2]);
    for (const { players, kinds, results } of json().fields) {
      const pairs = kinds.reduce((sum, { uniform }) => sum + uniform, 0);
      expect(Math.abs(pairs - Math.ceil(players / 2))).to.be.below(1e-9);
      expect(results.filter(({ promised, biased }) => biased || !promised)).to.deep.equal([]);
    }
  });

  it("measures a roster as it does its groups' sizes", async () => {
    const flags = ["--draws", 1000, "--seed", 5, "--json"];
    const ofRoster = (await drawproofHere("fairness", "--roster", clubs(), "--apart", "club", ...flags)).json();
    expect(ofRoster).to.deep.equal((await drawproofHere("fairness", "--groups", "3, 2, 3×1", ...flags)).json());
    expect(ofRoster).to.include({ verdict: "as-promised", rule: "uniform", seed: "5", draws: 1000 });
    expect(ofRoster.fields[0]).to.include({ players: 8, pairings: "54" });
  });

  it("shows that classic does not treat members alike", async () => {
    const { exitCode, json } = await fairnessAction({ groups: "3,2,3x1", rule: "classic" }, ignoreProgress);
    expect(exitCode).to.equal(0);
    expect(json().fields[0].results[0]).to.include({ test: "members", biased: true, promised: false });
  });

  it("exits with 1 for a repair that repairs nothing", async () => {
    const plan = { rules: ["uniform"], draws: 1000, seed: 0n };
    const { exitCode, lines } = await apartFairness({ groups: "2,2" }, plan, ignoreProgress, () => undefined);
    expect(exitCode).to.equal(1);
    expect(lines().join("\n")).to.match(/BIASED: 3\d\d draws had an avoidable match inside a group/);
  });

  it("refuses bad flags before it draws", async () => {
    const many = file("many.csv", `id,club\n${Array.from({ length: 2001 }, (_, id) => `${id},${id % 9}\n`).join("")}`);
    for (const [args, message] of [
      ...["", "1", "0,2", "3,,2", "1,050", "2x", "2001", "1001x2", `${"9".repeat(400)}x1`].map((groups) => [
        { groups },
        "--groups must be",
      ]),
      [{ groups: "2,2", sizes: "4" }, "Leave out --sizes"],
      [{ groups: "2,2", out: "map.svg" }, "Leave out --out"],
      [{ groups: "2,2", roster: clubs() }, "Leave out --roster"],
      [{ roster: clubs() }, "--apart is needed"],
      [{ apart: "club" }, "--roster is needed"],
      [{ roster: many, apart: "club" }, "2 to 2,000 players, and the roster has 2,001"],
      [{ roster: file("one.csv", "id,club\n1,a\n"), apart: "club" }, "the roster has 1."],
    ]) {
      const refusal = await fairnessAction(args, () => expect.fail("It began to draw.")).catch((error) => error);
      expect(refusal, JSON.stringify(args)).to.include({ exitCode: 2 });
      expect(refusal.message).to.contain(message);
    }
  });
});
