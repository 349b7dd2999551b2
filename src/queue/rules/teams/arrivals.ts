// A made-up population for comparing policies. Skill and latency are independent of each other.
import { hashWords } from "../../../core/words.js";

/** Bell-shaped, as ratings are. */
const SKILL = { mean: 1_500, deviation: 300 };
/** Log-normal, in milliseconds: nine in ten lie between 19 and 134, with a long tail. */
const LATENCY = { median: 50, logDeviation: 0.6 };
/** How far friends' skills lie from that of the one who brings them. */
const FRIEND_DEVIATION = 100;

export interface Arrival {
  name: string;
  skill: number;
  latency: number;
  /** In whole milliseconds from the start. */
  at: number;
  party?: string;
  partySize: number;
}

export interface Parties {
  /** Of the players, from 0 to 1. */
  share: number;
  /** Parties of 2 up to this size are equally common. */
  largest: number;
}

/** Players and parties who come independently of each other, `rate` players a second on average. */
export function arrivalStream(
  rate: number,
  seconds: number,
  seed: bigint,
  { share, largest }: Parties = { share: 0, largest: 2 },
): Arrival[] {
  const uniform = uniformFrom(seed);
  const normal = (): number => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const partiesPerPlayer = share / ((2 + largest) / 2);
  const unitsPerPlayer = 1 - share + partiesPerPlayer;
  const gap = (): number => -Math.log(uniform()) / (rate * unitsPerPlayer);
  const arrivals: Arrival[] = [];
  for (let now = gap(); now < seconds; now += gap()) {
    const isParty = share > 0 && uniform() * unitsPerPlayer < partiesPerPlayer;
    const partySize = isParty ? 2 + Math.floor((largest - 1) * uniform()) : 1;
    const party = isParty ? `party${arrivals.length + 1}` : undefined;
    const skill = SKILL.mean + SKILL.deviation * normal();
    for (let member = 0; member < partySize; member++) {
      arrivals.push({
        name: `player${arrivals.length + 1}`,
        skill: Math.max(0, Math.round(member === 0 ? skill : skill + FRIEND_DEVIATION * normal())),
        latency: Math.round(LATENCY.median * Math.exp(LATENCY.logDeviation * normal())),
        at: Math.floor(1_000 * now),
        party,
        partySize,
      });
    }
  }
  return arrivals;
}

/** Numbers strictly between 0 and 1, from a counter put through MurmurHash3's mixer. */
function uniformFrom(seed: bigint): () => number {
  let counter = Number(BigInt.asIntN(32, hashWords(seed)));
  return () => {
    let bits = (counter = (counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}
