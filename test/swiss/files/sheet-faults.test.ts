import { expect } from "chai";
import { readFileSync } from "node:fs";
import { resultAction } from "../../../src/swiss/commands/result.js";
import { eventFileOf, formatEventFile } from "../../../src/swiss/files/event-file.js";
import { parseResults } from "../../../src/swiss/files/results.js";
import { withResults } from "../../../src/swiss/rules/amend.js";
import { inProcess } from "../../support/in-process.js";
import { failureOf, scratchFolder } from "../../support/process.js";
import { eventOf, roundOf } from "../support.js";

describe("The faults of a sheet of results", () => {
  const file = scratchFolder();
  const names = ["Alice", "Bruno", "Carla", "Dmitri", "Erika", "Farid"];
  const played = { ...eventOf(6, {}, (index) => ({ name: names[index] })), rounds: [roundOf("1>2 3>4 5>6")] };
  const event = {
    ...played,
    rounds: [
      {
        byes: [],
        matches: played.rounds[0].matches.map((match, index) => ({ ...match, result: index === 0 ? "home" : null })),
      },
    ],
  };

  async function faultsOf(text, tournament = event) {
    const faults = [];
    const options = { fileName: "r.csv", refusesCorrections: true, onFault: (fault) => faults.push(fault) };
    return { faults, message: (await failureOf(parseResults(Buffer.from(text), tournament, options))).message };
  }

  it("are all reported, each with its line", async () => {
    const rows = [
      "Alice,Bruno,0-1",
      "Karla,Dimitri,01-02",
      "Erika,Farid,Erica wins",
      "Carla,Dmitri,1-0",
      "Alice,Farid,1-0",
    ];
    const { faults, message } = await faultsOf(["home,away,result", ...rows].join("\n"));
    const expected = [
      /^r.csv, line 2: .* has the result "home", not "away".* add --correct/,
      /^r.csv, line 3: "Karla" is no player.* Did you mean Carla \(3\)\?/,
      /^r.csv, line 3: "Dimitri" is no player.* Did you mean Dmitri \(4\)\?/,
      /^r.csv, line 3: the spreadsheet has made "01-02"/,
      /^r.csv, line 4: "Erica wins" is no result.* Did you mean Erika \(5\)\?/,
      /^r.csv, line 6: round 1 has no such match/,
    ];
    expect(message).to.equal("r.csv has 6 faults. Nothing was entered.");
    for (const [index, pattern] of expected.entries()) expect(faults[index]).to.match(pattern);
  });

  it("are counted beyond the first fifty", async () => {
    const { faults, message } = await faultsOf(`match,result\n${"9,home\n".repeat(70)}`);
    expect(faults).to.have.length(50);
    expect(message).to.include("70 faults, of which the first 50 are listed");
  });

  it("include a row that could be either meeting of two players", async () => {
    const twice = withResults({ ...played, rounds: ["1>2", "2>1"].map(roundOf) }, [
      { round: 1, match: 1, result: null },
    ]);
    expect((await faultsOf("home,away,result\nAlice,Bruno,0-1", twice)).message).to.include("no result in round 1");
  });

  it("leave the event as it was, and are in the error for --json", async () => {
    const [swiss, stored] = [inProcess("swiss"), formatEventFile(eventFileOf(event))];
    const path = file("event.json", stored);
    const from = file("results.csv", "match,result\n1,away\n2,home\n3,soon\n");
    const { message } = await failureOf(resultAction({ args: { from, json: true } }, path));
    expect(message).to.match(/has 2 faults.*line 2: .*--correct.*line 4: "soon"/);
    expect(readFileSync(path, "utf8")).to.equal(stored);

    const mended = file("results.csv", "match,result\n1,away\n2,home\n3,draw\n");
    expect((await swiss("result", path, { from: mended, correct: true })).open).to.equal(0);
  });
});
