import { expect } from "chai";
import { seeded } from "../../../scripts/support/seeded.js";
import { range } from "../../../src/core/list.js";
import {
  CURRENT_SWISS_TERMS,
  DrawproofError,
  openMatches,
  pairSwiss,
  standingsOf,
  withApart,
  withByes,
  withJoiners,
  withMended,
  withPairSet,
  withPlannedRounds,
  withResults,
  withRound,
  withRoundTakenBack,
  withStatus,
} from "../../../src/index.js";
import { cardsOf } from "../../../src/swiss/rules/cards.js";
import { describeAmendments } from "../../../src/swiss/rules/describe.js";
import { roundsSetByOrganiser } from "../../../src/swiss/rules/interventions.js";
import { decodeRecord, encodeRecord } from "../../../src/swiss/rules/record.js";
import { bookmarkOf, rewoundWithRound } from "../../../src/swiss/rules/rewind.js";
import { breachOfFirstRecord, breachOfSuccession } from "../../../src/swiss/rules/succession.js";
import { decodeUpdate, encodeUpdate } from "../../../src/swiss/rules/update.js";
import { eventOf, finished, played, roundOf } from "../support.js";

const current = (count) => eventOf(count, CURRENT_SWISS_TERMS);
const unplayed = (text) => ({
  ...roundOf(text),
  matches: roundOf(text).matches.map((match) => ({ ...match, result: null })),
});
const spelt = ({ rounds }) =>
  [
    ...rounds.at(-1).matches.map(({ home, away }) => `${home + 1}=${away + 1}`),
    ...rounds.at(-1).byes.map(({ player }) => player + 1),
  ].join(" ");

/** Anything that an organiser can do between two pairings. Many are refused. */
function anyChange(event, random) {
  const below = (bound) => Math.floor(bound * random());
  const [player, rounds] = [() => below(event.players.length), event.rounds.length];
  const changes = [
    () =>
      withResults(event, [
        { round: 1 + below(rounds), match: 1 + below(3), result: [null, "home", "draw", "cancelled"][below(4)] },
      ]),
    () => withStatus(event, player(), { withdrawn: below(3) === 0, canHost: below(6) > 0 }),
    () =>
      withJoiners(event, [
        { id: `new ${event.amendments.length}`, name: "", rating: 1_500, canHost: true, withdrawn: false },
      ]),
    () =>
      withByes(event, [
        { player: player(), round: 1 + below(rounds + 2), grant: [null, "half", "zero", "full"][below(4)] },
      ]),
    () =>
      withMended(
        event,
        player(),
        [{ id: `id ${below(99)}` }, { name: `name ${below(3)}`, rating: below(3_000) }][below(2)],
      ),
    () => withApart(event, [player(), player()], below(6)),
    () => withPlannedRounds(event, [null, 6, 7][below(3)]),
    () => withRoundTakenBack(event, "why"),
    () => withPairSet(event, player(), player()),
  ];
  return changes[below(changes.length)]();
}

/** An event's inputs and rounds as it went, and how it ended. */
function eventfulEvent(seed) {
  const random = seeded(seed);
  const steps = [];
  let event = current(8 + (seed % 2));
  for (let turn = 0; turn < 45; turn++)
    try {
      if (turn % 9 === 0) {
        const paired = withRound(event, pairSwiss(event, BigInt(turn)));
        steps.push({ input: event, paired });
        event = paired;
      } else if (turn % 9 === 6)
        event = withResults(
          event,
          openMatches(event)
            .slice(1)
            .map((match) => ({ ...match, result: "away" })),
        );
      else event = anyChange(event, random);
    } catch (error) {
      if (!(error instanceof DrawproofError)) throw error;
    }
  return { steps, event };
}

describe("the amendments of version 2", () => {
  const events = range(40).map(eventfulEvent);
  /** Each record with the event as it was published before it. */
  const successions = events.flatMap(({ steps, event }) =>
    steps.map(({ paired }, index) => [paired, steps[index + 1]?.input ?? event]),
  );

  it("are all met in these events", () => {
    const kinds = new Set(events.flatMap(({ event }) => event.amendments.map(({ kind }) => kind)));
    expect([...kinds]).to.have.members(
      "result withdrawal return host join bye id name rating apart rounds take-back pair".split(" "),
    );
  });

  it("can be undone, back to each pairing's input and to the round that it gave", () => {
    for (const { steps, event } of events) {
      for (const { input, paired } of steps)
        expect(rewoundWithRound(event, bookmarkOf(input))).to.deep.equal([input, paired.rounds.at(-1)]);
      expect(describeAmendments(event).join()).to.not.match(/undefined|a later entrant|was changed/);
    }
  });

  it("are never held against an honest organiser, and are read back from their updates", () => {
    for (const [before, after] of successions) {
      expect([breachOfSuccession(before, after), breachOfFirstRecord(after)]).to.deep.equal([undefined, undefined]);
      expect(decodeUpdate(before, encodeUpdate(before, after))).to.deep.equal(after);
    }
  });

  it("are missed if one that changes a player, the terms or a round is left out", () => {
    let tried = 0;
    for (const [before, after] of successions) {
      const last = after.amendments.at(-1);
      if (after.amendments.length === before.amendments.length || ["bye", "apart", "result"].includes(last.kind))
        continue;
      // What a latecomer was like before their first record matters to nobody.
      if (last.kind !== "join" && last.player >= before.players.length) continue;
      expect(breachOfSuccession(before, { ...after, amendments: after.amendments.slice(0, -1) }), last.kind).to.be.a(
        "string",
      );
      tried++;
    }
    expect(tried).to.be.above(60);
  });

  it("cannot take back a round that has a result, or tell another round than the one that was paired", () => {
    const before = withRound(current(4), {
      matches: [
        [0, 2],
        [3, 1],
      ],
      bye: null,
    });
    const [back, set] = [withRoundTakenBack(before), withPairSet(before, 0, 1)];
    const lying = (event, change) => ({ ...event, amendments: [{ ...event.amendments[0], ...change }] });
    const seats = [
      { match: 1, from: [0, 3], to: [0, 1] },
      { match: 2, from: [2, 1], to: [3, 2] },
    ];
    expect(
      [
        breachOfSuccession(finished(before), back),
        breachOfSuccession(finished(before), set),
        breachOfSuccession(
          before,
          lying(back, {
            matches: [
              [0, 1],
              [3, 2],
            ],
          }),
        ),
        breachOfSuccession(before, lying(set, { seats })),
        breachOfSuccession(before, { ...back, rounds: set.rounds }),
      ].map((breach) => breach.match(/without an amendment|otherwise than it was paired|not taken back/)?.[0]),
    ).to.deep.equal([
      ...[
        "without an amendment",
        "without an amendment",
        "otherwise than it was paired",
        "otherwise than it was paired",
        "not taken back",
      ],
    ]);
    expect(() => withRoundTakenBack(finished(before))).to.throw("There is a result");
    expect(() => withPairSet(finished(before), 0, 1)).to.throw("There is a result");
  });

  for (const [what, round, pair, after] of [
    ["lets the two opponents meet, on their sides", "1=2 3=4 5", [1, 4], "1=4 3=2 5"],
    ["turns a match round", "1=2 3=4 5", [2, 1], "2=1 3=4 5"],
    ["passes the bye on", "1=2 3=4 5", [5, 3], "1=2 5=3 4"],
    ["pairs a latecomer with the bye", "1=2 3=4 5", [6, 5], "1=2 3=4 6=5"],
    ["pairs whom a latecomer displaces with the bye", "1=2 3=4 5", [6, 1], "6=1 3=4 2=5"],
    ["gives whom a latecomer displaces the bye", "1=2 3=4", [6, 1], "6=1 3=4 2"],
    ["adds a match of two latecomers", "1=2 3", [5, 6], "1=2 5=6 3"],
  ])
    it(`a pair that is set by hand ${what}`, () => {
      const event = withPairSet({ ...current(6), rounds: [unplayed(round)] }, pair[0] - 1, pair[1] - 1);
      expect([spelt(event), roundsSetByOrganiser(event)]).to.deep.equal([after, [1]]);
    });

  it("give a bye's points once its round is paired, and none to somebody who has withdrawn meanwhile", () => {
    const asked = withByes(
      current(6),
      [0, 1].map((player) => ({ player, round: 2, grant: "half" })),
    );
    const pointsOf = (event) =>
      [0, 1].map((player) => standingsOf(event).find((each) => each.player === player).points);
    const first = played(asked, 1);
    expect([pointsOf(first), pointsOf(played(first, 1))]).to.deep.equal([
      [1, 1],
      [1.5, 1.5],
    ]);
    expect(pointsOf(played(withStatus(first, 1, { withdrawn: true }), 1))).to.deep.equal([1.5, 1]);
  });

  it("lead to no dead end when a full-point bye is granted in advance", () => {
    for (const seed of range(80)) {
      const random = seeded(seed);
      const event = withByes(withPlannedRounds(current(5), 4), [{ player: seed % 5, round: 3, grant: "full" }]);
      expect(played(event, 4, () => (random() < 0.5 ? "home" : "away")).rounds).to.have.length(4);
    }
  });

  it("leave the second cycle of a double round robin to reverse each first meeting, whatever order its file lost", () => {
    const half = played(eventOf(8, { ...CURRENT_SWISS_TERMS, system: "double-round-robin" }), 7);
    const [first, ...rest] = half.rounds;
    const { rounds } = played({ ...half, rounds: [{ ...first, matches: first.matches.toReversed() }, ...rest] }, 7);
    expect(new Set(rounds.flatMap(({ matches }) => matches.map(({ home, away }) => `${home} ${away}`))).size).to.equal(
      56,
    );
  });

  it("have no place in a record of version 1, and nor have the new terms", () => {
    const old = eventOf(4);
    const changes = [{ system: "weighted" }, { edition: 2023 }, { sides: true }, { tieBreaks: ["wins"] }];
    for (const event of [withApart(old, [0, 1]), ...changes.map((terms) => eventOf(4, terms))]) {
      expect(() => encodeRecord(event)).to.throw("needs version 2");
      expect(decodeRecord(encodeRecord(event, 2).replace('"version":2', '"version":1'))).to.equal(undefined);
    }
  });
});

describe("an event with no number of rounds", () => {
  it("denies no more needs of a side than if its next round were its last", () => {
    const breaches = (event) =>
      cardsOf(event).filter((card) => {
        const sides = card.map(({ side }) => side[0]).join("");
        return /hhh$|aaa$/.test(sides) || Math.abs(2 * sides.replaceAll("a", "").length - sides.length) > 2;
      }).length;
    for (const seed of range(150)) {
      const random = seeded(seed);
      const event = played(current(8), 4, () => ["home", "away", "draw"][Math.floor(3 * random())]);
      expect(breaches(played(event, 1))).to.be.at.most(breaches(played(withPlannedRounds(event, 5), 1)));
    }
  });
});

describe("an update", () => {
  it("has one spelling, and fits only the event that it follows", () => {
    const before = withRound(current(4), {
      matches: [
        [0, 2],
        [3, 1],
      ],
      bye: null,
    });
    const update = encodeUpdate(before, finished(before));
    expect(update).to.match(
      /^\{"follows":"0x\w{64}","terms":null,"players":\[\],"roundCount":1,"rounds":\[\[0,"12"\]\],"amendments":\[\]\}$/,
    );
    expect(decodeUpdate(withMended(before, 0, { rating: 1 }), update)).to.equal(undefined);
    for (const [from, to] of [
      ['"12"', '"1"'],
      ['"12"', '"123"'],
      ['"12"', '"1f"'],
      ["[[0,", "[[2,"],
      [":1,", ":2,"],
      ['"players":[]', '"players":[[9,"x","",1,0]]'],
      [",", ", "],
    ])
      expect(decodeUpdate(before, update.replace(from, to)), to).to.equal(undefined);
  });
});
