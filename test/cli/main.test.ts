import { expect } from "chai";
import { sampleJson } from "../support/evidence.js";
import { published } from "../support/examples.js";
import { drawproof, scratchFolder } from "../support/process.js";
import { drawproofHere } from "../support/program.js";

describe("the drawproof command", () => {
  const file = scratchFolder();
  const letters = file("letters.txt", published.roster.join("\n"));

  describe("pair", () => {
    it("gives the published example, from a word in decimal or in hex", async () => {
      for (const word of [published.word, `0x${published.word.toString(16)}`]) {
        const { json } = await drawproof("pair", letters, "--word", word, "--rule", "classic", "--json");
        expect(json()).to.deep.include({ matches: published.classic, bye: null, word: String(published.word) });
      }
    });

    it("shows names beside ids, keeps large ids whole, and lets no name command the terminal", async () => {
      const id = String(2n ** 256n - 1n);
      const roster = file("named.csv", `id,name\n${id},"Smith, John"\n0,\u001b[2JEve\n5,\u009b\u202eMal`);
      const text = await drawproofHere("pair", roster, "--word", 1);
      expect(text.stdout)
        .to.contain(`Smith, John (${id})`)
        .and.contain("\\u001b[2JEve (0)")
        .and.match(/^[ -~\n]*$/);
      const { json, stdout } = await drawproofHere("pair", roster, "--word", 1, "--json");
      expect([...json().matches[0], json().bye]).to.have.members([id, "0", "5"]);
      expect(json().names[5]).to.equal("\u009b\u202eMal");
      expect(stdout).to.match(/^[ -~\n]*$/);
    });
  });

  it("says what it assumed about a roster", async () => {
    for (const [content, note] of [
      ["Spring Cup\nAnn\nBob", 'the first row, "Spring Cup", is a player'],
      ["id,venue\n1,Gold\n2,Silver", "2 venues. Here all its players are drawn as one"],
    ])
      expect((await drawproofHere("pair", file("assumed.csv", content), "--word", 1)).stderr).to.contain(note);
  });

  it("finds a player by the name that the user's roster gives", async () => {
    const evidence = file("sample.json", sampleJson("classic-matches-ids"));
    const [[one, two]] = JSON.parse(sampleJson("classic-matches-ids")).draws[0].state.result.matches;
    const roster = file("labels.csv", `id,name\n${one},Gecko\n${two},Crane`);
    const { player } = (await drawproof("verify", evidence, "--roster", roster, "--player", "gecko", "--json")).json();
    expect([player.id, player.match.opponent]).to.deep.equal([one, two]);
    expect((await drawproofHere("verify", evidence, "--player", "Gecko")).stdout).to.match(
      /Give the id.*PLAYER NOT FOUND/s,
    );
  });

  describe("demo", () => {
    it("prints a roster of names by name", async () => {
      const { stdout, code } = await drawproof(
        "demo",
        "--roster",
        file("teams.csv", "seed,team\n1,Ajax\n2,Mount St. Mary's\n3,Zürich"),
        "--id-column",
        "team",
      );
      expect(code).to.equal(0);
      for (const text of ["Ajax", "Mount St. Mary's", "Zürich", "Bye", "VERIFIED"]) expect(stdout).to.contain(text);
    });
  });

  it("exits with 1 for a mismatch and with 3 when it cannot tell", async () => {
    const sample = () => JSON.parse(sampleJson("classic-matches-ids"));
    const [forged, thin] = [sample(), sample()];
    forged.draws[0].state.result.matches.reverse();
    thin.draws[0].logs = [];
    for (const [evidence, code, verdict] of [
      [forged, 1, "mismatch"],
      [thin, 3, "incomplete"],
    ]) {
      const result = await drawproof("verify", file("changed.json", JSON.stringify(evidence)), "--json");
      expect([result.code, result.json().verdict]).to.deep.equal([code, verdict]);
    }
  });

  const badUses = [
    [["pair", letters], "--word is needed"],
    [["pair", letters, "--word", "1e5"], "--word must be a whole number"],
    [["pair", letters, "--word", 2n ** 256n], "--word must be a whole number"],
    [["pair", letters, "--word", 1, "--rule", "fair"], "--rule must be uniform or classic"],
    [["pair", file("absent.csv"), "--word", 1], "there is no such file"],
    [["pair", file("mangled.csv", "id\n1\n1.23E+18"), "--word", 1], "line 3"],
    [["demo", "--players", 100_001], "from 0 to 100000"],
    [["demo", "--gas-budget", 499_999], "from 500000 to 134217728"],
    [["demo", "--players", 2, "--roster", letters], "not both"],
    [["verify"], "Give an evidence file, or --rpc"],
    [["verify", letters], "not a drawproof evidence file"],
    [["proof", "test/samples/evidence-v1-classic-matches-ids.json"], "this is an evidence file"],
    [["shuffle"], "unknown command"],
  ];
  for (const [args, message] of badUses) {
    it(`exits with 2 and no stack trace: ${message}`, async () => {
      const { code, stdout, stderr } = await drawproofHere(...args);
      expect([code, stdout]).to.deep.equal([2, ""]);
      expect(stderr)
        .to.contain(message)
        .and.not.match(/\n\s+at /);
    });
  }
});
