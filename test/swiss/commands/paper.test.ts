import { expect } from "chai";
import { eventFileOf, formatEventFile } from "../../../src/swiss/files/event-file.js";
import { withResults } from "../../../src/swiss/rules/amend.js";
import { withPairSet } from "../../../src/swiss/rules/interventions.js";
import { pairSwiss, withRound } from "../../../src/swiss/rules/pair.js";
import { bookmarkOf } from "../../../src/swiss/rules/rewind.js";
import { inProcess } from "../../support/in-process.js";
import { scratchFolder } from "../../support/process.js";
import { eventOf, played, roundOf } from "../support.js";

describe("Swiss paper", () => {
  const [file, swiss] = [scratchFolder(), inProcess("swiss")];
  const stored = (event, more) => file("event.json", formatEventFile(eventFileOf(event, more)));
  const textOf = async (command, path, flags) => (await swiss(command, path, flags)).text;
  const csvOf = async (command, path, flags) =>
    (await textOf(command, path, { ...flags, format: "csv" })).trim().split("\n");
  const pagesOf = (path) =>
    Promise.all(
      [["crosstable"], ["pairings", { byName: true }], ["slips"]].map(([command, flags]) =>
        textOf(command, path, { ...flags, format: "html" }),
      ),
    );

  const names = ["Zoë", "Émile", "<b>Cy</b>", "ada", "=Dee", "Ola"];
  const entered = eventOf(6, { title: "<i>Open</i>", tieBreaks: ["wins"], edition: 2026 }, (index) => ({
    name: names[index],
    rating: 1600 - index,
  }));
  const event = withResults(
    {
      ...entered,
      rounds: ["1>2 3=4 5", "5>1 2>3 4"].map(roundOf),
      amendments: [{ kind: "bye", player: 5, round: 2, grant: "half", reason: "" }],
    },
    [
      { round: 2, match: 1, result: "away forfeits" },
      { round: 2, match: 2, result: null },
    ],
  );

  it("has a crosstable whose cells name the opponents' lines", async () => {
    expect(await csvOf("crosstable", stored(event))).to.deep.equal([
      "no,rank,id,name,rating,round_1,round_2,points,wins",
      "1,1,5,'=Dee,1596,bye,X3h,2,2",
      "2,2,4,ada,1597,D4a,bye,1.5,1",
      "3,3,1,Zoë,1600,W6h,F1a,1,1",
      "4,4,3,<b>Cy</b>,1598,D2h,?6a,0.5,0",
      "5,4,6,Ola,1595,–,half,0.5,0",
      "6,6,2,Émile,1599,L3a,?4h,0,0",
    ]);
    const first = await swiss("crosstable", stored(event), { round: 1 });
    expect(first.crosstable[0].rounds).to.deep.equal([{ code: "W", opponent: 5, side: "home", points: 1 }]);
    expect(first.text).to.include("W: won").and.include("of 2026").and.not.include("forfeit");
  });

  it("lists everybody by name, with the points before the round", async () => {
    const { players } = await swiss("pairings", stored(event), { byName: true });
    expect(players.map((line) => Object.values(line).join("|"))).to.deep.equal([
      "3|<b>Cy</b>|0.5|2|away|2|",
      "5|=Dee|1|1|home|1|",
      "4|ada|0.5||||Bye",
      "2|Émile|0|2|home|3|",
      "6|Ola|0||||Half-point bye",
      "1|Zoë|1|1|away|5|",
    ]);
    expect(await csvOf("pairings", stored(event), { byName: true, round: 1 })).to.include("1,6,Ola,0,,,,,Not paired");
  });

  it("has a slip for each match that is not cancelled, under its own number", async () => {
    const slips = await textOf("slips", stored(withResults(event, [{ round: 1, match: 1, result: "cancelled" }])), {
      round: 1,
    });
    expect(slips.match(/Match \d/g)).to.deep.equal(["Match 2"]);
    expect(slips).to.include("ada").and.include("Signature").and.not.include("Zoë");
  });

  it("keeps names and titles as text", async () => {
    for (const page of await pagesOf(stored(event)))
      expect(page)
        .to.include("&#60;b&#62;Cy")
        .and.include("&#60;i&#62;Open")
        .and.not.match(/<b>Cy|<i>Open/);
  });

  it("shows sides only where the event has them", async () => {
    for (const page of await pagesOf(stored(event))) expect(page).to.match(/away/i);
    for (const page of await pagesOf(stored({ ...event, terms: { ...event.terms, sides: false } })))
      expect(page).not.to.match(/home|away/i);
  });

  it("says where a round came from, and marks one that the organiser set", async () => {
    const paired = withRound(entered, pairSwiss(entered, 42n));
    const pairings = [{ ...bookmarkOf(entered), word: "42", proven: false, system: "grouped" }];
    for (const page of await pagesOf(stored(paired, { pairings })))
      expect(page).to.include("The word 42 is UNPROVEN").and.not.include("ORGANISER");

    const pages = await pagesOf(stored(withPairSet(paired, 0, 1, "Access"), { pairings }));
    for (const page of pages) expect(page).to.include("UNPROVEN").and.include("Access");
    const [crosstable, wall, slips] = pages;
    expect(crosstable).to.include("SET BY THE ORGANISER</small>R1</th>");
    expect(wall).to.include("round 1 by name, SET BY THE ORGANISER</th>");
    expect(slips.match(/class="mark">SET BY THE ORGANISER/g)).to.have.length(3);
  });

  it("turns a wide crosstable, and goes on in a second with the rounds that do not fit", async () => {
    const page = (rounds) => textOf("crosstable", stored(played(eventOf(40), rounds)), { format: "html" });
    expect(await page(5)).not.to.include("landscape");
    const wide = await page(17);
    expect(wide).to.include("landscape");
    const tables = wide.split("<table").slice(1);
    expect(tables.map((table) => table.match(/>R\d+</g).length)).to.deep.equal([9, 8]);
  });

  it("keeps the released columns of the standings first, and names the edition", async () => {
    expect((await csvOf("standings", stored(event)))[0]).to.equal(
      "rank,id,name,rating,points,buchholz,buchholz_cut1,sonneborn_berger,direct_encounter,withdrawn,wins,buchholz_median,progressive,average_rating,opponent_match_win",
    );
    const { edition, text } = await swiss("standings", stored(event));
    expect(edition).to.equal(2026);
    expect(text).to.include("regulations of 2026");
  });
});
