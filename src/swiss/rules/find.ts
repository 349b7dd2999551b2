import { at } from "../../core/list.js";
import { loosely, nameKeys } from "../../core/name-keys.js";
import { distanceBetween } from "../../core/slips.js";
import { nameOf, type Player } from "./tournament.js";

const MOST_SUGGESTED = 3;
const NUMBER = /^(?:\d{1,100}|0x[\da-f]{1,100})$/i;

function indexOf(players: readonly Player[], keysOf: (player: Player) => string[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (const [number, player] of players.entries()) {
    for (const key of new Set(keysOf(player))) {
      const known = index.get(key);
      if (known === undefined) index.set(key, [number]);
      else known.push(number);
    }
  }
  return index;
}

/**
 * Finds the players whom a text may mean: by their id; else by their id or name in any case and without accents; else
 * whatever its apostrophes and hyphens, and with "Last, First" in either order.
 */
export function playerFinder(players: readonly Player[]): (text: string) => number[] {
  const byId = new Map(players.map(({ id }, index) => [id, index]));
  const alike = indexOf(players, (player) =>
    [player.id, player.name, `${player.name} (${player.id})`, nameOf(player)].map(loosely),
  );
  let byKey: Map<string, number[]> | undefined;
  const fitting = (key: string): number[] => {
    byKey ??= indexOf(players, (player) => [...new Set([player.id, player.name, nameOf(player)])].flatMap(nameKeys));
    return byKey.get(key) ?? [];
  };
  return (text) => {
    const typed = text.normalize("NFC").trim();
    const exact = byId.get(typed) ?? (NUMBER.test(typed) ? byId.get(String(BigInt(typed))) : undefined);
    if (exact !== undefined) return [exact];
    if (typed === "") return [];
    return alike.get(loosely(typed)) ?? [...new Set(nameKeys(typed).flatMap(fitting))].sort((a, b) => a - b);
  };
}

/** As `didYouMean`, for many texts. */
export function playerSuggester(players: readonly Player[]): (text: string) => string {
  let names: string[][] | undefined;
  return (text) => {
    const typed = NUMBER.test(text.trim()) ? [] : nameKeys(text.slice(0, 200));
    names ??= players.map(({ id, name }) => [NUMBER.test(id) ? "" : id, name].flatMap(nameKeys));
    const distances = names.map((keys) =>
      Math.min(...keys.flatMap((known) => typed.map((each) => distanceBetween(each, known)))),
    );
    const least = distances.reduce((one, other) => Math.min(one, other), Infinity);
    if (least === Infinity) return "";
    const nearest = distances.flatMap((distance, player) => (distance === least ? player : []));
    const named = nearest.slice(0, MOST_SUGGESTED).map((player) => nameOf(at(players, player)));
    const more = nearest.length - named.length;
    return ` Did you mean ${[...named, ...(more > 0 ? [more === 1 ? "one other" : `one of ${more} others`] : [])].join(" or ")}?`;
  };
}

/** A sentence to append, which begins with a space and names the nearest players. Empty if nobody is near. */
export function didYouMean(players: readonly Player[], text: string): string {
  return playerSuggester(players)(text);
}
