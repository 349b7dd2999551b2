// The system `weighted` as docs/swiss-rules.md has it, by listing every round. It shares no code with the engine.

const SCORES = {
  ...{ home: ["win", "loss"], away: ["loss", "win"], draw: ["draw", "draw"] },
  ...{ "home forfeits": ["loss", "win"], "away forfeits": ["win", "loss"], "both forfeit": ["loss", "loss"] },
};

const grantOf = ({ amendments }, player, round) =>
  amendments.findLast((each) => each.kind === "bye" && each.player === player && each.round === round)?.grant;

/** Everybody, with their past. Points are in hundredths. */
export function recordsOf(event) {
  const worth = (kind) => Math.round(100 * (event.terms.points[kind] ?? 0));
  const all = event.players.map((player, index) => ({ ...player, index, points: 0, met: [], sides: [] }));
  for (const [round, { matches, byes }] of event.rounds.entries()) {
    const before = all.map(({ points }) => points);
    for (const player of all) {
      const grant = grantOf(event, player.index, round + 1);
      player.float = 0;
      player.points += worth({ full: "win", half: "draw" }[grant]);
      player.hadBye ||= grant === "full";
    }
    for (const { player } of byes)
      Object.assign(all[player], { hadBye: true, float: 1, points: before[player] + worth("bye") });
    for (const { home, away, result } of matches.filter(({ result }) => result !== "cancelled")) {
      for (const [side, [own, other]] of [
        [home, away],
        [away, home],
      ].entries()) {
        const outcome = SCORES[result]?.[side];
        all[own].points += worth(outcome);
        if (result?.includes("forfeit")) all[own].wonByForfeit ||= outcome === "win";
        else {
          all[own].met.push(other);
          all[own].sides.push(side === 0 ? 1 : -1);
          all[own].float = Math.sign(before[own] - before[other]);
        }
      }
    }
  }
  return all;
}

/** In rank order. Ratings must differ, so that the word has no say. */
export const dueIn = (event, records, round) =>
  records
    .filter(({ withdrawn, index }) => !withdrawn && !grantOf(event, index, round))
    .sort((a, b) => b.points - a.points || b.rating - a.rating);

export const mayMeetIn = (event, round) => (one, other) =>
  (one.canHost || other.canHost) &&
  !one.met.includes(other.index) &&
  !event.amendments.some(
    ({ kind, until, players }) =>
      kind === "apart" && until >= round && players.includes(one.index) && players.includes(other.index),
  );

const without = (players, gone) => players.filter((player) => player !== gone);

/** Every legal round, in the order that decides between equals. */
function* roundsOf(players, mayMeet) {
  if (players.length === 0) yield { pairs: [] };
  else if (players.length % 2 === 1) {
    for (const bye of players.toReversed().filter(({ hadBye }) => !hadBye))
      for (const { pairs } of roundsOf(without(players, bye), mayMeet)) yield { pairs, bye };
  } else {
    const [top, ...rest] = players;
    const group = players.filter(({ points }) => points === top.points);
    const half = Math.floor(group.length / 2);
    const order = [...group.slice(half), ...group.slice(0, half).reverse(), ...players.slice(group.length)];
    for (const other of without(order, top).filter((other) => mayMeet(top, other)))
      for (const { pairs } of roundsOf(without(rest, other), mayMeet)) yield { pairs: [[top, other], ...pairs] };
  }
}

const sum = (values) => values.reduce((total, value) => total + Number(value), 0);

/** Whether a game on this side would be the third running, or make a lead of three. The lead counts first. */
function breaksRule({ sides }, side) {
  return Math.abs(sum(sides)) >= 2 ? sum(sides) * side > 0 : sides.at(-1) === side && sides.at(-2) === side;
}

/** For a player on a side: a broken rule, a preference that is not met, and one that is not mild either. */
function faultsOf(event, player, side) {
  if (!player.canHost || event.terms.sides === false || player.sides.length === 0) return [0, 0, 0];
  if (breaksRule(player, side)) return [1, 1, 1];
  if (breaksRule(player, -side)) return [0, 0, 0];
  const lead = sum(player.sides);
  return [0, Number(lead === 0 ? player.sides.at(-1) === side : lead === side), Number(lead === side)];
}

export const compare = (one, other) => one.map((value, index) => value - other[index]).find(Boolean) ?? 0;

export const sideFaults = (event, home, away) =>
  faultsOf(event, home, 1).map((fault, index) => fault + faultsOf(event, away, -1)[index]);

export const leastSideFaults = (event, one, other) =>
  [one, other]
    .filter(({ canHost }) => canHost)
    .map((home) => sideFaults(event, home, home === one ? other : one))
    .sort(compare)[0];

function costsOf(event, { pairs, bye }) {
  const faults = pairs.map((pair) => leastSideFaults(event, ...pair));
  const crossing = pairs.filter(([higher, lower]) => higher.points !== lower.points);
  return [
    sum(faults.map(([broken]) => broken)),
    Number(bye?.wonByForfeit ?? 0),
    bye?.points ?? 0,
    sum(crossing.map(([higher, lower]) => (higher.points - lower.points) ** 2)),
    crossing.length,
    sum(faults.map(([, unmet]) => unmet)),
    sum(crossing.flatMap(([higher, lower]) => [higher.float === 1, lower.float === -1])) + Number(bye?.float === 1),
    sum(faults.map(([, , strong]) => strong)),
  ];
}

/** How many rounds can be played if `chosen` is round number `round`, up to round `last`. */
function reach(event, records, chosen, round, last) {
  if (round >= last) return round;
  const opponents = new Map(
    chosen.pairs.flatMap(([one, other]) => [
      [one, other.index],
      [other, one.index],
    ]),
  );
  const after = records.map((player) => ({
    ...player,
    met: [...player.met, opponents.get(player)],
    hadBye: player.hadBye || player === chosen.bye,
  }));
  let furthest = round;
  for (const next of roundsOf(dueIn(event, after, round + 1), mayMeetIn(event, round + 1))) {
    furthest = Math.max(furthest, reach(event, after, next, round + 1, last));
    if (furthest === last) break;
  }
  return furthest;
}

/** Undefined exactly if no legal round exists. `lookedAhead` tells whether the rounds to come changed the choice. */
export function weightedByForce(event) {
  const [records, round] = [recordsOf(event), event.rounds.length + 1];
  const rounds = [...roundsOf(dueIn(event, records, round), mayMeetIn(event, round))]
    .map((each) => ({ ...each, costs: costsOf(event, each) }))
    .sort((one, other) => compare(one.costs, other.costs));
  const last = event.terms.plannedRounds ?? round + 15;
  let [best, furthest] = [undefined, 0];
  for (const each of rounds) {
    const reached = reach(event, records, each, round, last);
    if (reached > furthest) [best, furthest] = [each, reached];
    if (furthest >= last) break;
  }
  return best && { ...best, lookedAhead: best !== rounds[0] };
}
