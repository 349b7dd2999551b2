import type { Ground } from "./search.js";

/** 0 for a unit that is plainly in no match: its size completes none, or too few players are near it. */
export function hopesIn({ units, patience, packing }: Ground, size: number): Uint8Array {
  const { byRating, byClaim, ratings, sizes, waits, kinds, starts } = units;
  const hopes = new Uint8Array(sizes.length);
  const widest = patience.spreadAfter(waits[byClaim[0] as number] as number);
  for (let first = 0, end = 0, marked = 0, players = 0; first < sizes.length; first++) {
    const highest = (ratings[byRating[first] as number] as number) + widest;
    while (end < sizes.length && (ratings[byRating[end] as number] as number) <= highest)
      players += sizes[byRating[end++] as number] as number;
    if (players >= size) for (marked = Math.max(marked, first); marked < end;) hopes[byRating[marked++] as number] = 1;
    players -= sizes[byRating[first] as number] as number;
  }
  for (const own of kinds) {
    packing.reset();
    packing.require(own);
    for (const kind of kinds) {
      const count = Math.min((starts[kind + 1] as number) - (starts[kind] as number), packing.mostOf(kind));
      for (let added = kind === own ? 1 : 0; added < count; added++) packing.add(kind);
    }
    if (!packing.solve(patience.gapAt(Infinity)) && !packing.gaveUp) hopes.fill(0, starts[own], starts[own + 1]);
  }
  return hopes;
}
