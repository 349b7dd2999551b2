import { expect } from "chai";
import { parseEdition, parseTieBreaks } from "../../../src/swiss/commands/tie-break-flags.js";
import { withResults } from "../../../src/swiss/rules/amend.js";
import { standingsOf } from "../../../src/swiss/rules/standings.js";
import { standingRows, termsLine } from "../../../src/swiss/rules/tables.js";
import { tieBreakScoresOf } from "../../../src/swiss/rules/tie-breaks.js";
import { DEFAULT_TERMS, EDITIONS, TIE_BREAKS } from "../../../src/swiss/rules/tournament.js";
import { eventOf, roundOf } from "../support.js";

const after = (event, ...rounds) => ({ ...event, rounds: rounds.map(roundOf) });
const under = (event, terms) => ({ ...event, terms: { ...event.terms, ...terms } });
const changed = (event, round, match, result) => withResults(event, [{ round, match, result }]);
const granted = (event, id, round, grant) => ({
  ...event,
  amendments: [...event.amendments, { kind: "bye", player: id - 1, round, grant, reason: "" }],
});
const of = (event, id) => standingsOf(event).find((each) => each.id === String(id));
const column = (event, name) => event.players.map(({ id }) => of(event, id)[name]);
const byEdition = (event, id, name) => EDITIONS.map((edition) => of(under(event, { edition }), id)[name]);

describe("The editions of FIDE's tie-breaks", () => {
  const lastForfeit = changed(after(eventOf(4), "1>3 4<2", "2=1 3<4"), 2, 2, "home forfeits");

  it("count an opponent's forfeit in the last round as a draw in 2023, and as a loss since", () => {
    expect(byEdition(lastForfeit, 1, "buchholz")).to.deep.equal([2, 1.5, 1.5]);
    expect(byEdition(lastForfeit, 1, "sonnebornBerger")).to.deep.equal([1.25, 0.75, 0.75]);
    expect(of(lastForfeit, 1).buchholz, "an event that names no edition").to.equal(2);
  });

  it("count an absence before a last forfeit as a draw in all", () => {
    const event = changed(after(eventOf(4), "1>2 3>4", "3>4", "2<3"), 3, 1, "home forfeits");
    // Player 2 has 0, and player 1's two absences are each worth that player's own point.
    expect(byEdition(event, 1, "buchholz")).to.deep.equal([1 + 2, 0.5 + 2, 0.5 + 2]);
  });

  it("cap a forfeit at the opponent's points in 2026", () => {
    expect(byEdition(lastForfeit, 4, "buchholz")).to.deep.equal([1.5 + 1, 1.5 + 1, 1.5 + 0]);
    expect(byEdition(lastForfeit, 4, "sonnebornBerger")).to.deep.equal([1, 1, 0]);
  });

  it("cap a bye at a draw for each round in 2026", () => {
    const event = after(eventOf(3), "2>3 1", "1>2 3", "1>3 2");
    expect(byEdition(event, 1, "buchholz")).to.deep.equal([3 + 2 + 1, 3 + 2 + 1, 1.5 + 2 + 1]);
    const football = under(event, { points: { win: 3, draw: 1, bye: 3 } });
    expect(byEdition(football, 1, "buchholz")).to.deep.equal([9 + 6 + 3, 9 + 6 + 3, 3 + 6 + 3]);
  });

  it("cut the least of the rounds that a player chose to miss", () => {
    // Player 1 has 2.5: wins against 2 (0 points) and 4 (2), a forfeit against 3 (4), and a half-point bye.
    const played = after(eventOf(6), "1<3 4>2", "3>2 4>5", "1>2 3>4", "1>4 3>5");
    const event = granted(changed(played, 1, 1, "home forfeits"), 1, 2, "half");
    const two = 0.5; // Player 2 misses the last round.
    expect(byEdition(event, 1, "buchholz")).to.deep.equal([7 + two, 7 + two, 2.5 + 2 + two + 2]);
    expect(byEdition(event, 1, "buchholzCut1")).to.deep.equal([4.5 + two, 4.5 + two, 2.5 + two + 2]);
    expect(byEdition(event, 1, "buchholzMedian")).to.deep.equal([two + 2, two + 2, two + 2]);
  });

  it("give the first worked example of FIDE's Arbiters' Manual of 2026", () => {
    // The points scored in each round and the opponent's total. Round 4 was missed.
    const scored = [1, 1, 0, null, 1, 0.5, 1, 0.5, 1, 1];
    const totals = [5, 5, 6.5, 0, 4.5, 6, 5, 6.5, 5.5, 6];
    const match = (opponent, points) => ({
      kind: "match",
      opponent,
      played: true,
      outcome: "win",
      points: points * 100,
    });
    const own = scored.map((points, round) =>
      points === null ? { kind: "absent", points: 0 } : match(round + 1, points),
    );
    const cards = [own, ...totals.map((total) => [match(0, total)])];
    const scoresIn = (edition) => tieBreakScoresOf(eventOf(11, { edition }), cards)[0];
    expect(scoresIn(2024)).to.include({ buchholz: 57, buchholzCut1: 50, sonnebornBerger: 37.25 });
    expect(scoresIn(2026)).to.include({ buchholz: 55, buchholzCut1: 50, sonnebornBerger: 37.25 });
  });

  it("take a round robin's forfeit as a match, and its free round as nothing", () => {
    const played = after(eventOf(3), "1>2 3", "1=3 2", "2>3 1");
    const event = under(changed(played, 1, 1, "away forfeits"), { system: "round-robin" });
    expect(byEdition(event, 1, "buchholz")).to.deep.equal([1.5, 1.5, 1.5]);
    expect(byEdition(event, 1, "sonnebornBerger")).to.deep.equal([1.25, 1.25, 1.25]);
    expect(byEdition(event, 1, "averageRating")).to.deep.equal([19_999, 19_999, 19_998]);
    expect(column(event, "wins")).to.deep.equal([1, 1, 0]);
  });

  it("let a forfeit decide a direct encounter in a round robin alone", () => {
    const played = after(eventOf(4, { tieBreaks: ["directEncounter"] }), "2>1 4>3", "1>4 3>2", "1>3 2>4");
    const event = changed(played, 1, 1, "away forfeits");
    expect(column(event, "rank")).to.deep.equal([1, 1, 4, 3]);
    expect(column(under(event, { system: "double-round-robin" }), "rank")).to.deep.equal([2, 1, 4, 3]);
  });
});

describe("The further tie-breaks", () => {
  const rated = eventOf(5, { edition: 2026 }, (index) => ({ rating: [2000, 1901, 1800, 1700, 1600][index] }));
  // The points are 2.5, 1, 2.5, 1 and 2.
  const event = changed(after(rated, "1>2 3>4 5", "1=3 5>2 4", "1>5 3>4 2"), 3, 2, "away forfeits");

  it("count as wins the rounds that gave a win's points", () => {
    expect(column(event, "wins")).to.deep.equal([2, 1, 2, 1, 2]);
    expect(column(under(event, { points: { win: 1, draw: 0.5, bye: 0.5 } }), "wins")).to.deep.equal([2, 0, 2, 0, 1]);
  });

  it("leave the least and the greatest out of the median Buchholz", () => {
    expect(column(event, "buchholzMedian")).to.deep.equal([2, 2, 1, 1, 1.5]);
    expect(of(after(rated, "1>2"), 1).buchholzMedian).to.equal(0);
  });

  it("add up the points after each round", () => {
    expect(column(event, "progressive")).to.deep.equal([5, 1, 5, 2, 5]);
  });

  it("average the ratings of the opponents who were played, and round a half up", () => {
    expect(column(event, "averageRating")).to.deep.equal([1767, 1800, 1850, 1800, 1951]);
  });

  it("average the opponents' match wins, with a floor, over the rounds that they took part in", () => {
    const cards = under(eventOf(6), { points: { win: 3, draw: 1, bye: 3 } });
    // Player 2 has none, so 33%. Player 3 has a bye, a loss and a draw: 4 of 9. Player 4 leaves with 3 of 6.
    const played = after(cards, "1>2 4>5 3", "1>3 5>4", "3=5 1");
    expect(of(played, 1).opponentMatchWin).to.equal(38.72);
    expect(of(played, 5).opponentMatchWin).to.equal(48.15);
    expect(of(changed(played, 1, 1, "away forfeits"), 1).opponentMatchWin).to.equal(38.72);
    expect(of(changed(played, 2, 1, null), 1).opponentMatchWin).to.equal(33);
  });

  it("rank a player without opponents last, and show only the event's own", () => {
    const chosen = after(under(rated, { tieBreaks: ["opponentMatchWin", "averageRating"] }), "2>3 4=5 1");
    expect(standingRows(chosen, standingsOf(chosen)).slice(0, 3)).to.deep.equal([
      ["Rank", "Player", "Rating", "Points", "Opponents' match-win %", "Opponents' rating"],
      ["1", "2", "1901", "1", "33.00", "1800"],
      ["2", "1", "2000", "1", "", ""],
    ]);
  });

  it("are chosen by name or by abbreviation", () => {
    for (const tieBreaks of ["BH,BH/C1,SB,DE,WIN,BH-M1,PS,ARO,OMW%", TIE_BREAKS.join(", ")])
      expect(parseTieBreaks({ tieBreaks })).to.deep.equal(TIE_BREAKS);
    expect(() => parseTieBreaks({ tieBreaks: "bh,koya" })).to.throw("opponent-match-win");
    expect(parseEdition({ edition: "2024" })).to.equal(2024);
    expect(() => parseEdition({ edition: "2025" })).to.throw("2023, 2024, 2026");
  });

  it("are told with their edition", () => {
    expect(termsLine(DEFAULT_TERMS)).to.include("of 2023").and.not.include("home");
    expect(termsLine({ ...rated.terms, sides: false }))
      .to.include("of 2026")
      .and.include("without home and away");
  });
});
