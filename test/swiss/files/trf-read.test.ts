import { expect } from "chai";
import { FileProblem } from "../../../src/files/problem.js";
import { trfDetailsSchema } from "../../../src/swiss/files/trf/details.js";
import { looksLikeTrf, parseTrf } from "../../../src/swiss/files/trf/read.js";
import { CURRENT_TERMS } from "../../../src/swiss/rules/tournament.js";
import { read, row, story, SWISS_MANAGER } from "./trf-support.js";

const GAME = [row(1, ["2 w 1"]), row(2, ["1 b 0"])];

/** Lichess ends each piece at a column: a name starts one late, and a bye has neither 0000 nor a colour. */
function lichess(rank, name, points, cells) {
  const pieces = [
    [3, "001"],
    [8, String(rank)],
    [15 + name.length, name],
    [52, "1850"],
    [84, points],
  ];
  cells.forEach((cell, round) =>
    cell.split(",").forEach((text, part) => pieces.push([95 + 10 * round + 2 * part, text])),
  );
  return pieces.reduce((line, [end, text]) => line + text.padStart(end - line.length), "");
}

const byesIn = ({ amendments }) => amendments.map(({ player, grant, round }) => `${player + 1} ${grant} in ${round}`);

describe("TRF files", () => {
  describe("as programs write them", () => {
    it("reads Swiss-Manager's, and keeps what a rating officer needs", () => {
      const event = read(...SWISS_MANAGER);
      expect(event.terms).to.deep.equal({ ...CURRENT_TERMS, title: "Harbour Open", plannedRounds: 5 });
      expect(event.players[2]).to.deep.equal({
        id: "3",
        name: "Çelik,Deniz",
        rating: 985,
        canHost: true,
        withdrawn: false,
      });
      expect(event.players[4].rating).to.equal(1500);
      expect(story(event)).to.deep.equal([
        ["1-3 home", "4-2 home forfeits", "5 paired"],
        ["2-1 draw", "3-5 home", "4 half"],
      ]);
      expect(event.details.players[2]).to.deep.equal({
        sex: "w",
        title: "WIM",
        federation: "NOR",
        fideId: "90000022",
        birthDate: "1999/00/00",
      });
      expect(event.details.players[5]).to.deep.equal({
        sex: "w",
        federation: "GER",
        unrated: true,
        unratedRounds: [2],
      });
      expect(trfDetailsSchema.parse(JSON.parse(JSON.stringify(event.details)))).to.deep.equal(event.details);
      expect(event.notes).to.deep.equal([]);
    });

    it("reads lichess's late joins, absences, forfeits and games in progress", () => {
      const event = read(
        "012 Night Swiss",
        "032 Lichess",
        "052 ",
        "XXR 7",
        "XXC black1",
        lichess(2, "bob99", "1.0", ["1,b,0", "4,w,+", ",,-", "0000,,-"]),
        lichess(1, "m", "2.0", ["2,w,1", ",,U", "3,b,Z"]),
        lichess(3, "late_2000", "0.5", [",,-", ",,H", "1,w,Z"]),
        lichess(4, "gone", "1.0", [",,U", "2,b,-", ",,-"]),
      );
      expect(event.players.map(({ name, rating }) => `${name} ${rating}`)).to.deep.equal([
        "m 1850",
        "bob99 1850",
        "late_2000 1850",
        "gone 1850",
      ]);
      expect(story(event)).to.deep.equal([
        ["1-2 home", "4 paired"],
        ["2-4 away forfeits", "1 paired", "3 half"],
        ["3-1 null"],
      ]);
      expect([event.withdrawn, byesIn(event)]).to.deep.equal([[], ["2 zero in 4"]]);
      expect(event.notes).to.have.length(2);
      expect(event.notes[0]).to.match(/a bye for round 4.*"bob99 \(2\)"\.$/);
      expect(event.notes[1]).to.match(/Absent in round 3.*will be paired.*"gone \(4\)"\.$/);
    });

    it("reads the byes and the forfeits without colours of older programs", () => {
      const event = read(
        row(1, ["2 - -", "2 B d", "2 w 0"]),
        row(2, ["1 - +", "1 W D", "1 b 0"]),
        row(7, ["0000 - +", "0000 - 1", "1"]),
        row(9, ["0000 - =", "0000   +", "0 - 0"]),
      );
      expect(story(event)).to.deep.equal([
        ["1-2 home forfeits", "7 paired", "9 half"],
        ["2-1 draw", "7 full", "9 full"],
        ["1-2 both lose", "7 paired"],
      ]);
    });

    for (const [lines, win, draw, bye] of [
      [["XXS W=3 D=1"], 3, 1, 1],
      [["XXS WW=2 BW=2 WL=0", "XXS D=1 PAB=.5"], 2, 1, 0.5],
      [["BBW  3.0", "BBD  1,0", "BBL  0.0"], 3, 1, 3],
      [["BBU  0.5", "BBW  2.0"], 2, 0.5, 0.5],
      [["162  W 3.0    D 1.0    L 0.0    A 0.0    P 2.0    X 1.0"], 3, 1, 2],
    ]) {
      it(`takes the points from ${lines.join(" and ")}`, () => {
        expect(read(...lines, ...GAME).terms.points).to.deep.equal({ win, draw, bye });
      });
    }

    it("grants the byes that are entered ahead, and withdraws only those of XXZ", () => {
      const event = read(
        row(1, ["2 w 1", "0000 - H"], { points: "1.5" }),
        row(2, ["1 b 0", "", "0000 - Z"]),
        ...[3, 4, 5, 6].map((rank) => row(rank, ["0000 - F"])),
        "XXZ 3",
        "240 Z 002 0004",
        "240 H 003 0005",
        "240 F 001 0006",
      );
      expect(event.rounds).to.have.length(1);
      expect(event.withdrawn).to.deep.equal(["3"]);
      expect(byesIn(event)).to.have.members(["1 half in 2", "2 zero in 3", "4 zero in 2", "5 half in 3"]);
    });

    it("withdraws nobody for a round to come that is filled with absences", () => {
      const event = read(row(1, ["2 w 1", "0000 - Z"]), row(2, ["1 b 0", "0000 - Z"]));
      expect([event.rounds.length, event.withdrawn]).to.deep.equal([1, []]);
    });

    it("keeps forbidden pairs apart, for good or for the rounds that are named", () => {
      const rows = [row(1, ["2 w 1"]), row(2, ["1 b 0"]), row(3, []), row(4, [])];
      const { amendments } = read(...rows, "XXP 4\t1 3", "260 001 003 0002 0004", "260 001 001 0002 0003");
      expect(amendments.map(({ players, until }) => [players, until])).to.deep.equal([
        [[0, 2, 3], 99],
        [[1, 3], 3],
      ]);
      expect(() => read(...rows, "XXP 1 9")).to.throw('"9" is not a player\'s starting rank');
    });

    it("gives one note for each kind of thing that it ignores", () => {
      const { notes } = read(
        row(1, ["2 w 1"], { points: "3.0" }),
        row(2, ["1 b 0"], { points: "1.0" }),
        ...["XXA    1  1.0", "XXA    2  1.0", "013 Rooks", "299 +", "062 3"],
      );
      const kinds = [/points column.*2 players/, /XXA/, /Teams/, /"299"/, /counts 3 players/];
      expect(notes).to.have.length(kinds.length);
      kinds.forEach((kind, index) => expect(notes[index]).to.match(kind));
    });

    it("drops a plan that is below the rounds played, and cuts a title between characters", () => {
      const { terms } = read(`012 ${"語".repeat(50)}`, "XXR 1", row(1, ["2 w 1", "2 b 1"]), row(2, ["1 b 0", "1 w 0"]));
      expect([terms.plannedRounds, terms.title]).to.deep.equal([null, "語".repeat(42)]);
    });
  });

  describe("that were knocked about", () => {
    const text = SWISS_MANAGER.join("\n");
    const players = (change) => text.replace(/^001.*/gm, change);
    const at = (column, drop, add) => players((line) => line.slice(0, column) + add + line.slice(column + drop));
    for (const [what, changed] of Object.entries({
      "CR and a BOM": `\ufeff${text.replaceAll("\n", "\r")}`,
      "CRLF and blank lines": text.replaceAll("\n", "\r\n\r\n"),
      "stripped spaces": text.replace(/ +$/gm, ""),
      "added spaces": players((line) => line.padEnd(2000)),
      "no-break spaces": players((line) => line.replaceAll(" ", "\u00a0")),
      "decimal commas": text.replace(/(\d)\.(\d)/g, "$1,$2"),
      "whole points without decimals": text.replaceAll(" 1.0", "   1"),
      "decomposed accents": text.normalize("NFD"),
      "everything a column late": at(3, 0, " "),
      "everything two columns early": at(3, 2, ""),
      "the sex a column late": at(8, 0, " "),
      "a narrow name column": at(40, 2, ""),
      "a wide id column": at(57, 0, "  "),
      "rounds two columns late": at(89, 0, "  "),
      "rounds a column early": at(89, 1, ""),
      "rounds eleven columns wide": players((line) => `${line.slice(0, 89)} ${line.slice(89, 99)} ${line.slice(99)}`),
    })) {
      it(`reads ${what}`, () => {
        expect(looksLikeTrf(changed)).to.equal(true);
        expect(read(changed)).to.deep.equal(read(text));
      });
    }

    for (const name of [
      "Müller, Jörg",
      "Иванова, Анна",
      "王小明",
      "Fernández de la Vega y Montenegro, María del Mar",
    ]) {
      it(`finds the columns after ${name}`, () => {
        const padded = name + " ".repeat(Math.max(33 - Buffer.byteLength(name), 0));
        for (const [rating, value] of [
          ["1987", 1987],
          ["", 1500],
        ]) {
          const line = row(1, ["", "2 w 1"], { name: "#".repeat(33), rating, points: "1.0" }).replace(/#+/, padded);
          const event = read(line, row(2, ["0000 - U", "1 b 0"]));
          expect(event.players[0]).to.include({ name, rating: value });
          expect(story(event)).to.deep.equal([["2 paired"], ["1-2 home"]]);
        }
      });
    }

    it("parts a name from the rating that it touches", () => {
      const name = "N".repeat(34);
      expect(read(row(1, [], { name: "#".repeat(33) }).replace(/#+ /, name)).players[0]).to.include({
        name,
        rating: 2000,
      });
    });
  });

  describe("that are refused", () => {
    for (const [what, lines, line, message] of [
      ["no players", ["012 Empty"], undefined, /no players/],
      ["a starting rank of 0", [row(0)], 1, /starting rank from 1 to 9,999/],
      ["a repeated starting rank", [row(1), row(2), row(1)], 3, /also on line 1/],
      ["10,000 players", Array(10_000).fill("001    1"), 10_000, /9,999 players at most/],
      ["100 rounds", [row(1, Array(100).fill("0000 - Z"))], 1, /99 rounds at most/],
      ["an endless line", [row(1, Array(9999).fill("0000 - Z"))], 1, /99 rounds at most/],
      ["a plan of 100 rounds", ["XXR 100", ...GAME], 1, /99 rounds at most/],
      ["a plan in words", ["XXR five", ...GAME], 1, /"five" is not a number of rounds/],
      ["a long header", [`022 ${"x".repeat(2000)}`], 1, /more than 1,400 characters/],
      ["too many headers", [...Array(2001).fill("112 Jo"), ...GAME], 2001, /over 2,000 header/],
      ["a bad rating", [row(1, [], { rating: "2O00" })], 1, /"2O00" stands in the rating column/],
      ["bad points", [row(1, [], { points: "one" })], 1, /"one" stands in the points column/],
      ["collapsed spaces", [SWISS_MANAGER.at(-2).replace(/ +/g, " ")], 1, /too far from their columns/],
      ["a rating far from its column", [row(1, [], { points: "0.0" }).replace("2000", "2000     ")], 1, /too far/],
      ["a wrapped line", [row(1), "2 w 1     3 b 0"], 2, /wrapped/],
      ["an unknown result", [row(1, ["2 w X"])], 1, /round 1 reads "2 w X"/],
      ["a game between two rounds", [row(1, ["", "2 w 1     "])], 1, /reads "2"/],
      ["a dash between colour and result", [row(1, ["2  - "]), GAME[1]], 1, /round 1 reads "2 {2}-"/],
      ["a bye between two rounds", [row(1, ["0000 -  ", "H       "])], 1, /round 2 reads "H"/],
      ["an unknown opponent", [row(1, ["8 w 1"])], 1, /8, has no line/],
      ["a game against oneself", [row(1, ["1 w 1"])], 1, /same player/],
      ["a game on one line only", [row(1), GAME[1]], 2, /who played whom.*line 2 has "1 b 0".*line 1 has nothing/],
      ["two winners", [GAME[0], row(2, ["1 b 1"])], 1, /the result.*line 1 has "2 w 1".*line 2 has "1 b 1"/],
      ["a forfeit on one side", [GAME[0], row(2, ["1 b -"])], 1, /the result/],
      ["two Whites", [GAME[0], row(2, ["1 w 0"])], 1, /who had White/],
      ["a played game without colours", [row(1, ["2 - 1"]), row(2, ["1 - 0"])], 1, /who had White/],
      ["an unknown absentee", [...GAME, "XXZ 1 3"], 3, /"3" is not a player's/],
      ["a 240 without a round", [...GAME, "240 H"], 3, /needs F, H or Z, a round/],
      ["points for a loss", [...GAME, "BBL  1.0"], 3, /1 for a loss with White.*only give nothing/],
      ["points by colour", [...GAME, "XXS WW=3"], 3, /1 for a win with Black.*only give 3/],
      ["three decimals", [...GAME, "XXS D=0.333"], 3, /"D=0.333".*two decimals/],
      ["an unknown scoring code", [...GAME, "XXS Q=1"], 3, /"Q=1" is not a known result/],
    ]) {
      it(`says why for ${what}`, () => {
        expect(() => parseTrf(lines.join("\r\n")))
          .to.throw(FileProblem, message)
          .with.property("line", line);
      });
    }

    it("does not take a roster for one", () => {
      const ids = Array.from({ length: 15 }, (_, index) => String(index + 1).padStart(3, "0"));
      for (const rest of ["", " Ann Lee", ",Ann,1800", "\t1800\tAnn", " 1800 Ann", `   12 ${"Ann".padEnd(71)} 1.5`]) {
        expect(looksLikeTrf(ids.map((id) => id + rest).join("\n")), rest).to.equal(false);
      }
      expect(looksLikeTrf("001 1800 Ann\n012 1700 Bo")).to.equal(false);
      expect(looksLikeTrf(row(1, [], { points: "0.0" }))).to.equal(true);
    });
  });

  it("are read at full size", () => {
    const lines = Array.from({ length: 9999 }, (_, index) =>
      row(index + 1, [index === 9998 ? "0000 - U" : `${(index ^ 1) + 1} ${index % 2 ? "b" : "w"} =`], {
        points: "0.5",
      }),
    );
    expect(parseTrf(lines.join("\n")).tournament.rounds[0].matches).to.have.length(4999);
  });
});
