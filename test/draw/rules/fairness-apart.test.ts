import { expect } from "chai";
import { seeded } from "../../../scripts/support/seeded.js";
import { keepApart } from "../../../src/draw/rules/apart.js";
import { countPairings } from "../../../src/draw/rules/fairness/apart/count.js";
import { fieldOfSizes } from "../../../src/draw/rules/fairness/apart/field.js";
import { testApart } from "../../../src/draw/rules/fairness/apart/suite.js";

function* partitionsOf(players, largest = players) {
  if (players === 0) yield [];
  for (let size = Math.min(players, largest); size >= 1; size--)
    for (const rest of partitionsOf(players - size, size)) yield [size, ...rest];
}

function* pairingsOf([first, ...others]) {
  if (first === undefined) yield [];
  for (const second of others)
    for (const rest of pairingsOf(others.filter((other) => other !== second))) yield [[first, second], ...rest];
}

const run = (repair, sizes, draws = 3000, seed = 0n) =>
  testApart(repair, { rule: "uniform", draws, seed, fields: [fieldOfSizes(sizes)] });
const failed = ({ fields }) => fields[0].results.filter(({ biased }) => biased).map(({ test }) => test);
const swap = (order, one, other) => ([order[one], order[other]] = [order[other], order[one]]);

describe("the fairness of keeping groups apart", () => {
  it("counts what listing every pairing counts, for all groups of up to 10 players", () => {
    for (let players = 2; players <= 10; players++) {
      const all = [...pairingsOf([...Array(players + (players % 2)).keys()])];
      for (const sizes of partitionsOf(players)) {
        const groups = [...fieldOfSizes(sizes).groups, sizes.length];
        const sizeOf = (player) => sizes[groups[player]] ?? 1;
        const insideOf = (pairing) => pairing.filter(([one, two]) => groups[one] === groups[two]).length;
        const fewest = Math.min(...all.map(insideOf));
        const valid = all.filter((pairing) => insideOf(pairing) === fewest);
        const meetings = new Map(all.flat().map((match) => [match.join(), [match, 0n]]));
        for (const match of valid.flat()) meetings.get(match.join())[1]++;

        const exact = countPairings(sizes);
        expect(exact.pairings, `${sizes}`).to.equal(BigInt(valid.length));
        for (const [[one, two], count] of meetings.values()) {
          const counted =
            groups[one] === groups[two] ? exact.within(sizeOf(one)) : exact.between(sizeOf(one), sizeOf(two));
          expect(counted, `${one} and ${two} of ${sizes}`).to.equal(count);
        }
      }
    }
  });

  it("counts exactly beyond a float: two halves of 100 pair in 100! ways", () => {
    const factorial = Array.from({ length: 100 }, (_, n) => BigInt(n + 1)).reduce((a, b) => a * b);
    expect(countPairings([100, 100]).pairings).to.equal(factorial);
    expect(countPairings([100, 100]).between(100, 100)).to.equal(factorial / 100n);
  });

  it("finds no distance for a draw that is uniform, and finds the repair's", () => {
    const random = seeded(1);
    const drawAgain = (order, groups) => {
      while (order.some((player, seat) => seat % 2 === 1 && groups[player] === groups[order[seat - 1]]))
        for (let left = order.length; left > 1; left--) swap(order, left - 1, Math.floor(random() * left));
    };
    const errorsOf = (repair) =>
      run(repair, [4, 2, 1, 1, 1], 5000).fields[0].kinds.map(
        ({ uniform, drawn, standardError }) => Math.abs(drawn - uniform) / standardError,
      );
    expect(errorsOf(drawAgain)).to.have.length(7);
    expect(Math.max(...errorsOf(drawAgain))).to.be.below(3.5);
    expect(Math.max(...errorsOf(keepApart))).to.be.above(10);
  });

  it("gives the repair p-values that are spread evenly, so its tests are neither blind nor jumpy", () => {
    const reports = Array.from({ length: 60 }, (_, seed) => run(keepApart, [4, 2, 2, 1, 1, 1], 300, BigInt(seed)));
    for (const name of ["members", "groups", "bye", "sides"]) {
      const pValues = reports.map(({ fields }) => fields[0].results.find(({ test }) => test === name).p);
      expect(pValues.reduce((a, b) => a + b) / pValues.length, name).to.be.within(0.4, 0.6);
    }
    expect(reports.filter(({ verdict }) => verdict === "biased").length).to.be.at.most(6);
  });

  it("gives even sides to whoever gives up the bye to a group of over half", () => {
    const alwaysSecond = (order, groups) => keepApart(order, groups, 2n ** 255n);
    expect(failed(run(alwaysSecond, [4, 1]))).to.deep.equal(["sides"]);
    expect(failed(run(keepApart, [4, 1]))).to.deep.equal([]);
  });

  it("catches a repair that takes the first free player of the roster", () => {
    const byRoster = (order, groups) => {
      for (let seat = 1; seat < order.length; seat += 2) {
        const group = groups[order[seat]];
        if (groups[order[seat - 1]] !== group) continue;
        const isFree = (at) => groups[order[at]] !== group && groups[order[at ^ 1]] !== group;
        swap(order, seat, [...order.keys()].filter(isFree).sort((a, b) => order[a] - order[b])[0]);
      }
    };
    const report = run(byRoster, [5, 2, 2, 1, 1, 1, 1, 1, 1, 1]);
    expect(report.verdict).to.equal("biased");
    expect(report.fields[0].drawsWithMoreInside).to.equal(0);
    expect(failed(report)).to.include.members(["groups", "opponents", "sides"]);
  });

  it("catches a repair that always moves the later member of the two", () => {
    const laterMoves = (order, groups, word) => {
      for (let seat = 1; seat < order.length; seat += 2)
        if (groups[order[seat]] === groups[order[seat - 1]] && order[seat] < order[seat - 1])
          swap(order, seat, seat - 1);
      keepApart(order, groups, word);
    };
    expect(failed(run(laterMoves, [5, 2, 1, 1]))).to.deep.equal(["opponents", "sides"]);
  });

  it("catches a repair that spares the first member of a group the bye", () => {
    const spare = (order, groups, word) => {
      keepApart(order, groups, word);
      if (order.at(-1) === 0) swap(order, order.length - 1, order.indexOf(1));
    };
    expect(failed(run(spare, [5, 2, 1, 1]))).to.include.members(["members", "bye"]);
  });

  it("catches a repair that leaves a match inside a group", () => {
    const { verdict, fields } = run(() => undefined, [2, 1, 1]);
    expect(verdict).to.equal("biased");
    expect(fields[0].drawsWithMoreInside).to.be.closeTo(1000, 100);
  });
});
