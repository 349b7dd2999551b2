import { expect } from "chai";
import { readFileSync } from "node:fs";
import { parseEntrants } from "../../../src/swiss/files/entrants.js";
import { formatEventFile, parseEventFile } from "../../../src/swiss/files/event-file.js";
import { parseResults } from "../../../src/swiss/files/results.js";
import { pairSwiss } from "../../../src/swiss/rules/pair.js";
import { readBookRecord } from "../../../src/book/commands/record.js";
import { messageOf } from "../../files/support.js";
import { eventOf, roundOf } from "../support.js";

describe("a Swiss roster", () => {
  const read = async (text, options) => (await parseEntrants(Buffer.from(text), options)).players;
  const ratings = async (text, options) => (await read(text, options)).map(({ rating }) => rating);

  for (const [how, text] of [
    ["plainly", "name,rating\nA,1850\nB,900\nC,"],
    ["as floats", "Name,Elo\nA,1850.0\nB,899.6\nC,NaN"],
    ["with thousands", 'name,FIDE rating\nA,"1,850"\nB,900\nC,unrated'],
    ["in German", "name;Skill\nA;1.850,00\nB;900,00\nC;-"],
    ["with a point for thousands", "name;rating\nA;1.850\nB;900\nC;"],
    ["with a space for thousands", "name;rating (2026)\nA;1\u202f850\nB;900\nC;n/a"],
    ["in JSON", '[{"name":"A","rating":1850.0000000000002},{"name":"B","rating":"900"},{"name":"C","rating":null}]'],
  ]) {
    it(`has its ratings written ${how}`, async () => {
      expect(await ratings(text)).to.deep.equal([1850, 900, 1500]);
    });
  }

  it("takes the column of ratings that is named, and refuses a doubt or a value that is none", async () => {
    expect(await ratings("name,elo,rating\nA,1,2", { ratingColumn: "elo" })).to.deep.equal([1]);
    expect(await messageOf(read("name,elo,rating\nA,1,2"))).to.include("--rating-column");
    expect(await messageOf(read("name,rating\nA,1500\nB,15OO"))).to.include(
      'line 3: the rating "15OO" is not a number',
    );
    expect(await messageOf(read("name,rating\nA,100000"))).to.include("is outside -99999 to 99999");
  });

  it("says who can host in words, in numbers or by marks", async () => {
    const hosts = async (...cells) =>
      (await read(`name,Can host?\n${cells.map((cell, row) => `P${row},${cell}`).join("\n")}`)).map(
        ({ canHost }) => canHost,
      );
    expect(await hosts("Yes", "no", "", "TRUE", "FALSCH", "0")).to.deep.equal([true, false, true, true, false, false]);
    expect(await hosts("x", "", "X")).to.deep.equal([true, false, true]);
    expect(await messageOf(hosts("yes", "maybe"))).to.include('line 3: "maybe"');
  });

  it("may have first and last names, and any header for who can host", async () => {
    const players = await read("First name,Last name,Has venue\nAda,Lee,no\nBen,Lee,yes", { hostColumn: "has venue" });
    expect(players.map(({ id, canHost }) => [id, canHost])).to.deep.equal([
      ["Ada Lee", false],
      ["Ben Lee", true],
    ]);
  });

  it("may have 20,000 players", async () => {
    const ids = (count) => Array.from({ length: count }, (_, id) => id).join("\n");
    expect(await read(ids(20_000))).to.have.length(20_000);
    expect(await messageOf(read(ids(20_001)))).to.include("20,000 players");
  });
});

describe("a sheet of results", () => {
  const names = ["Ada", "Ben", "Cy", "Dee", "Draw"];
  const event = {
    ...eventOf(5, {}, (index) => ({ name: names[index] })),
    rounds: ["1>2 3>4 5", "3>1 5>2 4"].map(roundOf),
  };
  const read = async (text, options) =>
    (await parseResults(Buffer.from(text), event, options)).map((entry) => Object.values(entry).join(" "));

  it("names each result in any of the usual ways", async () => {
    const spellings = {
      home: ["home", "1-0", "1 – 0", "3:1", "Ada", "ada", "White wins"],
      away: ["0-1", "Bén", "Ben wins", "BLACK"],
      draw: ["½-½", "1/2-1/2", "0.5-0.5", "2-2", "=", "Tie"],
      "home forfeits": ["Ada forfeits", "home forfeits", "home-forfeits", "-/+", "0F-1F"],
      "away forfeits": ["+/-", "+ -", "1-0 ff"],
      "both forfeit": ["-/-", "double forfeit"],
      "home half": ["½-0"],
      cancelled: ["Canceled"],
    };
    for (const [result, texts] of Object.entries(spellings))
      for (const text of texts)
        expect(await read(`round;match;result\n1;1;${text}`), text).to.deep.equal([`1 1 ${result}`]);
  });

  it("finds a match by its players, in either order, and passes over byes and empty rows", async () => {
    expect(await read("White,Black,Score\nBen,Ada,1-0\nCy,1,1-0\nDee,bye,1-0\nCy,Dee,\n5,2,postponed")).to.deep.equal([
      "1 1 away",
      "2 1 home",
    ]);
    expect(await read("board,winner\n1,1\n2,Draw")).to.deep.equal(["2 1 away", "2 2 home"]);
  });

  for (const [text, message] of [
    ["home,away,result\nAda,Dee,1-0", "line 2: round 2 has no such match"],
    ["home,away,result\nAda,Bob,1-0", '"Bob" is no player'],
    ["match,result\n1,Jan-00", 'the spreadsheet has made "Jan-00"'],
    ["match,result\n1,01-02", 'the spreadsheet has made "01-02"'],
    ["match,result\n1,0-0", '"draw" or "both lose"'],
    ["match,result\n1,1", '"1" is no result of Cy (3) v Ada (1)'],
    ["match,result\n2,Draw", "can be read in two ways"],
    ["match,result\n1,home\n1,away", "line 3: line 2 has another result"],
    ["round,match,result\n3,1,home", "round 3 has not been paired"],
    ["Ada,Ben\nCy,Dee", "there is no header"],
  ]) {
    it(`is refused with: ${message}`, async () => {
      expect(await messageOf(read(text))).to.include(message);
    });
  }
});

describe("an event's file", () => {
  const sample = readFileSync(new URL("../../samples/swiss-event-v1.json", import.meta.url), "utf8");

  it("of version 1 opens whole, and its next round is what it always was", () => {
    const file = parseEventFile(sample);
    expect(JSON.parse(formatEventFile(file))).to.deep.equal(JSON.parse(sample));
    expect(pairSwiss(file.tournament, 7n)).to.deep.equal({
      matches: [
        [5, 8],
        [6, 0],
        [1, 2],
        [4, 9],
      ],
      bye: 3,
      system: "classic",
    });
  });

  it("has beside it a record of the book, of version 1, which opens whole", async () => {
    const record = await readBookRecord("test/samples/book-record-v1.json");
    const { book, terms } = parseEventFile(sample).chain;
    expect(record).to.deep.equal({ version: 1, book, terms, earlier: [] });
  });

  it("is refused, with the place, if it is damaged or from a later release", () => {
    expect(() => parseEventFile(sample.slice(0, -50))).to.throw("not whole JSON");
    expect(() => parseEventFile(sample.replace('"rules": 1', '"rules": 3'))).to.throw("newer drawproof");
    expect(() => parseEventFile(sample.replace('"rating": 2010', '"rating": 2010.5'))).to.throw(
      "tournament.players.0.rating",
    );
    expect(() => parseEventFile(sample.replace(/"home": \d+/, '"home": 99'))).to.throw("tournament.rounds.0");
  });
});
