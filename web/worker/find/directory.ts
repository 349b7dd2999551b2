// Who is in a draw, for somebody who types their name or id as it comes to them.
import { at } from "../../../src/core/list.js";
import { distanceBetween } from "../../../src/core/slips.js";
import { searchKey } from "../../parts/search.js";

export interface Person {
  /** As the format takes it. */
  id: string;
  name?: string | undefined;
  /** As the page shows them. */
  label: string;
}

export interface Shortlist<Entry = Person> {
  people: Entry[];
  /** How many others fit. */
  more: number;
}

const MOST_LISTED = 6;

/** Looking for slips takes a second for this many. */
const MOST_FOR_SLIPS = 200_000;

/** Above the length of any key, so that the length only orders those who fit in the same way. */
const WORSE = 10_000;

const squashed = (key: string): string => key.replaceAll(" ", "");
const numbersIn = (key: string): string => key.match(/\d+/g)?.join(" ") ?? "";
const sorted = (key: string): string => key.split(" ").sort().join(" ");

/** In decimal, if it is written as an id may be: #17, 0017, 4,711 or 0x11. */
function numberIn(text: string): string | undefined {
  const [, digits] = /^#?(0x[\da-f]+|\d+|\d{1,3}(?:[,. ]\d{3})+)$/i.exec(text) ?? [];
  return digits && String(BigInt(digits.replace(/[,. ]/g, "")));
}

export function shortlistOf<Entry>(people: readonly Entry[], most = MOST_LISTED): Shortlist<Entry> {
  return { people: people.slice(0, most), more: Math.max(people.length - most, 0) };
}

export class Directory {
  private keys: string[] | undefined;

  constructor(readonly people: readonly Person[]) {}

  /** Those whom the text names: as it is typed, or else but for case, accents, marks, spacing and the order of words. */
  named(text: string): Person[] {
    const number = numberIn(text);
    const exactly: ((person: Person) => boolean)[] = [
      ({ id }) => id === text,
      ({ label }) => label === text,
      ({ id }) => id === number,
      ({ name }) => name === text,
    ];
    for (const fits of exactly) {
      const found = this.people.filter(fits);
      if (found.length > 0) return found;
    }
    const key = searchKey(text);
    // Numbers that are grouped or ordered otherwise are other numbers: eu-1-2 is not eu-2-1.
    const isAlike = (known: string): boolean =>
      numbersIn(known) === numbersIn(key) && (squashed(known) === squashed(key) || sorted(known) === sorted(key));
    return this.scored(key)
      .map(([index]) => at(this.people, index))
      .filter(({ id, name = "", label }) => [id, name, label].map(searchKey).some(isAlike));
  }

  /** The best of those whom the text begins to name, or, if there is none, names with a slip. */
  near(text: string): Shortlist {
    const key = searchKey(numberIn(text) === undefined || /^0x/i.test(text) ? text : text.replace(/\D/g, ""));
    let scored = this.scored(key);
    if (scored.length === 0 && /\p{L}/u.test(key) && !key.startsWith("0x") && this.people.length <= MOST_FOR_SLIPS)
      scored = this.scoredBy((known) => distanceBetween(key, known));
    const { people, more } = shortlistOf(scored.sort(([, one], [, other]) => one - other));
    return { people: people.map(([index]) => at(this.people, index)), more };
  }

  /** The start of a name fits best, then the starts of its words in any order, then any part of it. */
  private scored(key: string): [index: number, score: number][] {
    if (key === "") return [];
    const [starts, part] = [key.split(" ").map((word) => ` ${word}`), squashed(key)];
    return this.scoredBy((known) => {
      if (known.startsWith(key)) return 0;
      if (starts.every((start) => ` ${known}`.includes(start))) return 1;
      return squashed(known).includes(part) ? 2 : Infinity;
    });
  }

  private scoredBy(distanceOf: (known: string) => number): [index: number, score: number][] {
    this.keys ??= this.people.map(({ label }) => searchKey(label));
    const scored: [number, number][] = [];
    this.keys.forEach((known, index) => {
      const distance = distanceOf(known);
      if (distance < Infinity) scored.push([index, distance * WORSE + known.length]);
    });
    return scored;
  }
}
