import { expect } from "chai";
import * as fc from "fast-check";
import { numberGroups } from "../../../src/core/groups.js";
import { keepApart, unavoidableInside } from "../../../src/draw/rules/apart.js";
import { draw, drawApart, drawOrder, InputError } from "../../../src/index.js";
import { published } from "../../support/examples.js";

const words = fc.bigInt({ min: 0n, max: 2n ** 256n - 1n });
const rules = fc.constantFrom("uniform", "classic");
/** Few groups, so that one often has about half of the players. */
const fields = fc
  .tuple(fc.array(fc.nat(24), { maxLength: 4 }), fc.nat(12))
  .map(([sizes, singles]) => [
    ...sizes.flatMap((size, group) => Array(size).fill(group)),
    ...Array(singles).fill(null),
  ]);

const insideOf = (order, groups) =>
  order.filter((player, seat) => seat % 2 === 1 && groups[player] === groups[order[seat - 1]]).length;
const largestOf = (groups) =>
  Math.max(0, ...[...groups].map((group) => groups.filter((other) => other === group).length));

function* ordersOf(players) {
  if (players.length === 0) yield [];
  for (const first of players)
    for (const rest of ordersOf(players.filter((player) => player !== first))) yield [first, ...rest];
}

function repaired(letters, word = 2n ** 255n) {
  const order = Uint32Array.from(letters, (_, position) => position);
  const inside = keepApart(order, numberGroups([...letters]), word);
  return [order.join(""), inside];
}

describe("keeping groups apart", () => {
  it("takes the next free match, then one from the start, then the bye", () => {
    expect(repaired("aaabcd")).to.deep.equal(["052341", 0]);
    expect(repaired("aabb")).to.deep.equal(["0321", 0]);
    expect(repaired("bcdeaa")).to.deep.equal(["052341", 0]);
    expect(repaired("aaaabcde")).to.deep.equal(["05274163", 0]);
    expect(repaired("abaac")).to.deep.equal(["01243", 0]);
    expect(repaired("aaaac")).to.deep.equal(["04231", 1]);
  });

  it("seats whoever gives up the bye by the word's top bit", () => {
    expect(repaired("aac", 2n ** 255n - 1n)).to.deep.equal(["210", 0]);
    expect(repaired("aac", 2n ** 255n)).to.deep.equal(["021", 0]);
  });

  it("gives the example of docs/algorithm.md", () => {
    const groups = [..."ABCDEFGHIJ"].map((player) => ["CDI", "GJ"].find((group) => group.includes(player)));
    const { matches } = drawApart([..."ABCDEFGHIJ"], groups, published.word);
    expect(matches.map((match) => match.join("")).join(" ")).to.equal("DB IA FC GH EJ");
  });

  it("leaves only the unavoidable matches inside a group, and places each player once on the same side", () => {
    const property = fc.property(fields, words, rules, (field, word, rule) => {
      const groups = numberGroups(field);
      const before = drawOrder(field.length, word, rule);
      const order = before.slice();
      const inside = keepApart(order, groups, word);

      const largest = largestOf(groups);
      expect(inside).to.equal(insideOf(order, groups)).and.equal(unavoidableInside(field.length, largest));
      expect([...order.toSorted()]).to.deep.equal([...field.keys()]);
      const kept = (_, seat) => seat % 2 === 0 && (field.length % 2 === 0 || 2 * largest <= field.length);
      expect(order.filter(kept)).to.deep.equal(before.filter(kept));
      if (insideOf(before, groups) === inside) expect(order).to.deep.equal(before);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  for (const letters of ["aabb", "aabbc", "aaabc", "aabbcc", "aaabbb", "aaaabc", "aabbcde", "aaabbbc", "aaaaabb"]) {
    it(`treats members alike, and groups of one size, over every order of ${letters}`, () => {
      const groups = numberGroups([...letters]);
      const sizeOf = (player) => groups.filter((group) => group === groups[player]).length;
      const counts = new Map();
      let fewest = Infinity;
      for (const shuffled of ordersOf([...groups.keys()])) {
        fewest = Math.min(fewest, insideOf(shuffled, groups));
        const order = Uint32Array.from(shuffled);
        keepApart(order, groups, 0n);
        counts.set(order.join(), (counts.get(order.join()) ?? 0) + 1);
      }
      expect(fewest).to.equal(unavoidableInside(letters.length, largestOf(groups)));

      // Two orders have one shape if renaming members, or groups of one size, turns one into the other.
      const shapeOf = (order) =>
        order
          .map((player) => `${sizeOf(player)}@${order.findIndex((other) => groups[other] === groups[player])}`)
          .join();
      const byShape = new Map();
      for (const order of ordersOf([...groups.keys()])) {
        const [shape, count] = [shapeOf(order), counts.get(order.join()) ?? 0];
        if (!byShape.has(shape)) byShape.set(shape, count);
        expect(count, shape).to.equal(byShape.get(shape));
        if (count > 0) expect(insideOf(order, groups)).to.equal(fewest);
      }
    });
  }

  it("reads each seat a bounded number of times, also where one group has half or more", () => {
    for (const largest of [5000, 5001, 7500, 10_000]) {
      let reads = 0;
      const groups = new Proxy(
        Array.from({ length: 10_000 }, (_, player) => (player < largest ? 0 : player)),
        { get: (target, key) => (reads++, target[key]) },
      );
      keepApart(drawOrder(10_000, 7n), groups, 7n);
      expect(reads).to.be.within(10_000, 30_001);
    }
  });

  it("is the plain draw where nobody has a group", () => {
    const roster = [..."abcdefg"];
    const none = [null, null, undefined, undefined, "", "", null];
    for (let word = 0n; word < 50n; word++)
      expect(drawApart(roster, none, word, "classic")).to.deep.equal({ ...draw(roster, word, "classic"), inside: 0 });
  });

  it("takes a group by its text, 0 among them", () => {
    expect([...numberGroups([0, "7", 0n, 7, "a", "A", 7n])]).to.deep.equal([0, 1, 0, 1, 4, 5, 1]);
  });

  it("refuses groups that are not one for each player", () => {
    expect(() => drawApart([1, 2, 3], ["a", "b"], 1n)).to.throw(InputError, "each of the 3 players, not 2");
  });
});
