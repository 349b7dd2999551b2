import { AbiCoder, keccak256 } from "ethers";
import { Collection__factory, Game__factory } from "../../examples/game/build/types/index.js";
import { alice, MUCH_WORK, operator, range, setUp, stranger } from "../support/chain.js";

export const [TRAINING, LEAGUE, CUP, PIT] = [0, 1, 2, 3];

/** The collection, with every token Alice's, and a game that has no Stadium yet. */
export async function deployGame(tokens, factory = new Game__factory(operator)) {
  const collection = await new Collection__factory(operator).deploy(Array(tokens).fill(alice.address));
  return { collection: collection.connect(alice), game: await factory.deploy(collection) };
}

/** The tokens from 1 on: `league` of them imported to the League, `pit` staked, and `spare` in no venue. */
export async function setUpGame({
  league = 5,
  pit = 7,
  spare = 2,
  apart = false,
  factory = undefined,
  ...options
} = {}) {
  const { collection, game } = await deployGame(league + pit + spare, factory);
  const roles = { token: collection.target, game: game.target, apart: apart ? game.target : undefined };
  const world = await setUp({ venues: 4, ...roles, ...options });
  await game.setStadium(world.stadium);
  await world.enroll(range(1, league), LEAGUE);
  await world.stadium.finishImport();
  await collection.setApprovalForAll(game, true);
  const staked = range(league + 1, pit);
  for (let start = 0; start < pit; start += 100) await game.connect(alice).stake(staked.slice(start, start + 100));

  return {
    ...world,
    collection,
    staked,
    game: game.connect(alice),

    /** Settles the drawn venues by hand, in batches of a chosen size, and returns the receipts. */
    async settle(day, batchSize = 100) {
      const receipts = [];
      for (const venue of [TRAINING, LEAGUE, CUP, PIT]) {
        while ((await world.matchmaker.isComplete(day, venue)) && !(await game.settlements(day, venue)).done)
          receipts.push(await (await game.connect(stranger).settle(day, venue, batchSize)).wait());
      }
      return receipts;
    },

    /** Draws a locked and frozen day, with one chosen word for the venues that need one. */
    async draw(day, word = 1n) {
      for (const venue of [TRAINING, LEAGUE, CUP, PIT]) {
        if ((await world.stadium.lockedRoster(day, venue)).shape.size >= 2n) {
          await world.matchmaker.freezeOwnersAndRequestWord(day, venue, MUCH_WORK);
          await world.answer(day, venue, word);
        }
        await world.finish(day, venue);
      }
    },

    async lock() {
      await world.stadium.lock();
      await world.freeze();
    },

    /** What the rule gives, worked out apart from the game: `[winner, loser]` for each match. */
    async expected(day, venue) {
      const word = await world.wordOf(day, venue);
      const matchups = await world.matchmaker.matchesFrom(day, venue, 0, 1_000);
      return [...matchups].map(([one, two, battleId]) => {
        const toss = AbiCoder.defaultAbiCoder().encode(["string", "uint256", "bytes32"], ["battle", word, battleId]);
        return BigInt(keccak256(toss)) % 2n === 0n ? [one, two] : [two, one];
      });
    },

    async fought(day, venue) {
      return (await game.queryFilter(game.filters.Fought(day, venue))).map(({ args }) => [args.winner, args.loser]);
    },

    async burnt() {
      const burns = await collection.queryFilter(collection.filters.Transfer(undefined, `0x${"0".repeat(40)}`));
      return burns.map(({ args }) => args.tokenId);
    },
  };
}

export const winners = (results) => results.map(([winner]) => winner);
export const losers = (results) => results.map(([, loser]) => loser);
