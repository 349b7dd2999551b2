import { expect } from "chai";
import { checksummed } from "../../src/core/wallets.js";
import { raffleFormat } from "../../src/index.js";
import { bytesOf, readerOf } from "../one-off/support.js";

const { read, refusal } = readerOf(raffleFormat);
const [AB, CD] = ["ab", "cd"].map((pair) => `0x${pair.repeat(20)}`);

describe("a raffle's weights", () => {
  const list = (cells, separator = ",") =>
    [`name${separator}w`, ...cells.map((cell, row) => `P${row}${separator}"${cell}"`)].join("\n");
  const weighed = (cells, chosen, separator) => read(list(cells, separator), { weightColumn: "w", ...chosen });

  for (const [what, cells, weights] of [
    [
      "an explorer's",
      ["1,234,567.123456789012345678", "0.000000000000000001", "0"],
      ["1234567.123456789012345678", "0.000000000000000001", "0"],
    ],
    ["a German sheet's", ["1.234,50", "2.000", "0,5"], ["1234.5", "2000", "0.5"]],
    ["French and Swiss", ["1\u202f234,5", "12'000", "1 000 000"], ["1234.5", "12000", "1000000"]],
    [
      "a program's",
      ["1.5e-7", "1e21", "3.0", "+007", ".50", "-0"],
      ["0.00000015", `1${"0".repeat(21)}`, "3", "7", "0.5", "0"],
    ],
    ["over 2^53", ["9007199254740993", "9007199254740992"], ["9007199254740993", "9007199254740992"]],
  ])
    it(`are exact where they are ${what}`, async () => {
      expect(await weighed(cells)).to.deep.include({ weights, notes: "" });
    });

  it("are said to be in doubt where no cell tells the mark, and refused then in a file with semicolons", async () => {
    const cells = ["1,250", "3"];
    const { weights, notes } = await weighed(cells);
    expect([weights, notes]).to.deep.equal([
      ["1250", "3"],
      'The weight "1,250" is read as 1250, and the others likewise. If it is 1.25, give --decimal-mark comma.',
    ]);
    expect((await refusal(list(cells, ";"), { weightColumn: "w" })).message).to.contain(
      'line 2: the weight "1,250" may be 1250 or 1.25',
    );
    expect(await weighed(cells, { decimalMark: "comma" }, ";")).to.deep.include({ weights: ["1.25", "3"], notes: "" });
  });

  it("get a note where a spreadsheet has cut them short", async () => {
    expect((await weighed(["1.23457E+21", "5"])).notes).to.contain("on line 2 looks rounded");
  });

  for (const [cell, fault] of [
    ["", "is missing"],
    ["-1", "is below 0"],
    ["many", "is not a number"],
    ["#N/A", "is not a number"],
    ["1,5", "as the other lines write them"],
    ["1e78", "more than 78 digits"],
    ["1e-41", "or 40 after"],
    [`0.${"0".repeat(300)}1`, "or 40 after"],
  ])
    it(`are refused with their line if one is ${JSON.stringify(cell.slice(0, 9))}`, async () => {
      expect((await refusal(list(["2.5", cell]), { weightColumn: "w" })).message)
        .to.contain("line 3")
        .and.contain(fault);
    });

  it("come from a snapshot in JSON, and from a list with no header", async () => {
    const wanted = { ids: [AB, CD].map(checksummed), weights: ["123456789012345678901", "1.125"] };
    expect(
      await read(`{"${AB}": 123456789012345678901, "${CD}": "1.125"}`, { weightColumn: "balance" }),
    ).to.deep.include(wanted);
    expect(await read("Ada,2\nBen,1", { weightColumn: "2" })).to.deep.include({
      ids: ["Ada", "Ben"],
      weights: ["2", "1"],
    });
  });

  it("count only when they are asked for, which a note says", async () => {
    const { weights, notes } = await read(`HolderAddress,Quantity\n${AB},3`);
    expect([weights, notes.includes('"Quantity" does not count')]).to.deep.equal([null, true]);
  });
});

describe("a raffle's list", () => {
  const REPEATED = "name,w\nAda Lee,1.5\nBen,1\nada  lee,2.25\nCy,1\nBen,1";

  it("is refused with the lines of each repeated entrant", async () => {
    expect((await refusal(REPEATED)).message)
      .to.contain('2 entrants are repeated: "Ada Lee" on lines 2, 4; "Ben" on lines 3, 6.')
      .and.contain("--match-case");
    const twice = `address\n${AB}\n${checksummed(AB)}`;
    for (const chosen of [{}, { matchCase: true }, { idColumn: "1", nameColumn: "1" }]) {
      const { matchCase, ...options } = chosen;
      expect((await refusal(twice, { matchCase }, options)).message).to.contain("on lines 2, 3");
    }
  });

  it("counts them once, or adds them up, if the organiser says so", async () => {
    const ids = ["Ada Lee", "Ben", "Cy"];
    expect(await read(REPEATED, { repeats: "once" })).to.deep.include({ ids, weights: null });
    expect(await read(REPEATED, { repeats: "add" })).to.deep.include({ ids, weights: ["2", "2", "1"] });
    expect(await read(REPEATED, { repeats: "add", weightColumn: "w" })).to.deep.include({
      weights: ["3.75", "2", "1"],
    });
    const { weights, notes } = await read(REPEATED, { repeats: "once", weightColumn: "w" });
    expect([weights, notes.includes('differ for "Ada Lee" on lines 2, 4')]).to.deep.equal([["1.5", "1", "1"], true]);
    expect((await read("name\naB3\nAb3", { matchCase: true })).ids).to.deep.equal(["aB3", "Ab3"]);
  });

  it("leaves out wallets in any case, on all their lines, and names those that it did not find", async () => {
    const stranger = `0x${"1".repeat(40)}`;
    const exclude = { name: "team.txt", bytes: bytesOf([checksummed(AB), AB, stranger].join("\r\n")) };
    const { ids, excluded, notes } = await read(`address\n${AB}\n${CD}\n${AB}`, { exclude });
    expect([ids, excluded]).to.deep.equal([[checksummed(CD)], [checksummed(AB)]]);
    expect(notes).to.contain(`1 is not among the entrants: "${stranger}"`);
  });

  it("leaves out by name too, and names the other file when that is at fault", async () => {
    const leaving = (text) => ["id,name\n1,Ada\n2,Ben\n3,Cy", { exclude: { name: "staff.txt", bytes: bytesOf(text) } }];
    expect((await read(...leaving("ben"))).ids).to.deep.equal(["1", "3"]);
    expect((await refusal(...leaving(""))).message).to.match(/^staff.txt: the file is empty/);
  });

  it("can be a form's export, whose e-mail addresses stay out of the commitment if anything else identifies", async () => {
    const form =
      "Timestamp,Email Address,Your name\n1/2/2030 10:00:00,a@example.org,Ada\n1/2/2030 10:01:00,e@example.org,Eve";
    const { input, notes } = await read(form);
    expect([input.ids, JSON.stringify(input).includes("@")]).to.deep.equal([["Ada", "Eve"], false]);
    expect(notes).to.equal('The entrants are taken from the column "Your name". For another, give --id-column.');
    const bare = await read("email\na@example.org\nb@example.org");
    expect([bare.ids.length, bare.notes.includes("a commitment shows them to all")]).to.deep.equal([2, true]);
  });

  it("is never told apart by a postal address", async () => {
    expect((await read("Timestamp,Your name,Shipping address\n1,Ada,1 Main St\n2,Ben,2 High St")).ids).to.deep.equal([
      "Ada",
      "Ben",
    ]);
  });

  it("finds one person behind two of a form's answers, and warns of two behind one name", async () => {
    const form = "ID,Start time,Email,Name\n1,x,a@example.org,Ada\n2,x,b@example.org,Ben\n3,x,A@example.org,Ada L";
    expect((await refusal(form)).message).to.contain('by their ids or e-mail addresses: "1" on lines 2, 4');
    expect(await read(form, { repeats: "once" })).to.deep.include({
      ids: ["1", "2"],
      notes: '2 lines became 1 entrant: "1" on lines 2, 4.',
    });
    expect((await read(form, {}, { idColumn: "ID" })).ids).to.have.length(3);
    expect((await read(form.replace(/\w@example.org/g, "anonymous"))).notes).to.contain("one person can be in twice");
    const namesakes = "Name,Email\nJo,a@example.org\nJo,b@example.org";
    expect((await read(namesakes, { repeats: "add" })).notes).to.contain('may be DIFFERENT PEOPLE: "Jo" on lines 2, 3');
  });

  it("leaves out a wallet or an e-mail address in whatever column either file has it", async () => {
    const leaving = (list, text) => read(list, { exclude: { name: "team.csv", bytes: bytesOf(text) } });
    for (const team of [`name,wallet\nTreasury,${AB}`, `${AB} # treasury`]) {
      expect((await leaving(`address\n${AB}\n${CD}`, team)).ids).to.deep.equal([checksummed(CD)]);
      expect((await leaving(`token_id,owner\n1,${AB}\n2,${CD}\n3,${AB}`, team)).ids).to.deep.equal(["2"]);
    }
    expect((await leaving("name,email\nAda,a@example.org\nBen,b@example.org", "A@example.org")).ids).to.deep.equal([
      "Ben",
    ]);
    expect((await leaving("name\nAda", "Ben")).notes).to.contain("NOBODY IS LEFT OUT");
    expect((await read(`address\n0x${"0".repeat(36)}dead`)).notes).to.contain("Nobody owns");
  });

  it("must have enough entrants who can win", async () => {
    const { message } = await refusal("name,w\nAda,1\nBen,0\nCy,1", { winners: 2, reserves: 1, weightColumn: "w" });
    expect(message).to.contain("2 winners and 1 reserve cannot be drawn from 2 entrants with a weight above 0");
    expect((await refusal("name\n")).message).to.contain("there are 0");
  });

  it("takes from a program only the settings that it has", async () => {
    for (const chosen of [
      { winner: 2 },
      { winners: "2" },
      { winners: 0 },
      { repeats: "twice" },
      { exclude: "a.txt" },
      { toString: 1 },
    ])
      expect((await refusal("Ada\nBen", chosen)).message).to.match(/has no setting|must be/);
  });
});

describe("a list with none of a roster's usual titles", () => {
  it("is told which column was taken for its entrants, unless there is no other", async () => {
    const list = "Nom;Club\nMartin;Lyon\nDurand;Nice";
    expect(await read(list)).to.deep.include({
      ids: ["Lyon", "Nice"],
      notes: 'The entrants are taken from the column "Club". For another, give --id-column.',
    });
    expect(await read(list, {}, { idColumn: "nom" })).to.deep.include({ ids: ["Martin", "Durand"], notes: "" });
    expect(await read("Club\nLyon\nNice")).to.deep.include({ ids: ["Lyon", "Nice"], notes: "" });
  });
});
