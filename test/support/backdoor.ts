// Deployments with Backdoor.sol in front of both contracts, and what their operator can do through it.
import { hashWords, hexWords } from "../../src/core/words.js";
import { drawOrder } from "../../src/index.js";
import { topicOf } from "../../test/support/events.js";
import { ethers, networkHelpers, setUp } from "./chain.js";

export const DAY_ONE = 1n;

const slotOf = (number) => `0x${hexWords([number])}`;
const entry = (mapping, ...keys) => keys.reduce((slot, key) => hashWords(key, slot), BigInt(mapping));

// Where the contracts keep day 1 of venue 0.
const REQUEST = entry(1, hashWords(DAY_ONE, 0));
const ANSWERED_BIT = 200n;
const WORDS = 2;
const PROGRESS = entry(0, DAY_ONE, 0);
const APART = [PROGRESS + 1n, PROGRESS + 2n];
const PILE = PROGRESS + 5n;
const IDS_A_SLOT = 16;

/** The slot that holds the struct which `view` returns, with `changes` made to it. */
async function packed(view, args, changes = {}) {
  const fields = { ...(await view(...args)).toObject(), ...changes };
  return view.fragment.outputs[0].components.reduceRight(
    (slot, { name, type }) => (slot << BigInt(/\d+/.exec(type)?.[0] ?? 8)) | BigInt(fields[name]),
    0n,
  );
}

async function slotHolding(door, value) {
  for (let slot = 0; slot < 32; slot++) if ((await door.read(slot)) === value) return slot;
  throw new Error(`No slot holds ${value}.`);
}

/** The contract keeps its address and storage, and its code moves behind the backdoor. */
async function addBackdoor({ target, interface: abi }) {
  const honest = ethers.dataSlice(ethers.keccak256(target), 12);
  await networkHelpers.setCode(honest, await ethers.provider.getCode(target));
  const template = await ethers.deployContract("Backdoor", [honest]);
  await networkHelpers.setCode(target, await template.getDeployedCode());
  const door = template.attach(target);
  return {
    read: async (slot) => BigInt(await ethers.provider.getStorage(target, slot)),
    write: (slot, value) => door.write(slotOf(slot), value),
    act: ({ to, data }) => door.act(to, data),
    announce: (event, fields) => door.announce(topicOf(event), abi.encodeEventLog(event, fields).data),
    lie: (view, args, answer) => door.lie(abi.encodeFunctionData(view, args), abi.encodeFunctionResult(view, answer)),
  };
}

/** One venue of small ids in ascending order. */
export async function setUpDishonest(players, options = {}) {
  const world = await setUp({ players, ...options });
  const doors = { stadium: await addBackdoor(world.stadium), matchmaker: await addBackdoor(world.matchmaker) };
  const { read, write, act } = doors.matchmaker;
  const statusSlot = await slotHolding(doors.stadium, await packed(world.stadium.status, []));

  const cheats = {
    async honestOrder() {
      return [...drawOrder(players.length, await world.wordOf(DAY_ONE))].map((position) => players[position]);
    },

    /** As a finished pile, which the readers take in place of a replay. */
    async storeOrder(order) {
      for (let slot = 0; slot * IDS_A_SLOT < order.length; slot++) {
        const ids = order.slice(slot * IDS_A_SLOT, (slot + 1) * IDS_A_SLOT);
        const lanes = ids.map((id) => id.toString(16).padStart(4, "0")).join("");
        await write(PILE + BigInt(slot), BigInt(`0x${lanes.padEnd(64, "0")}`));
      }
      const settled = { size: order.length, width: 2, rolled: order.length, drawn: order.length };
      await write(PROGRESS, await packed(world.matchmaker.progressOf, [DAY_ONE, 0], settled));
    },

    /** The honest code finds the shuffle done, and announces this order. */
    async announceOrder(order) {
      await cheats.storeOrder(order);
      return world.finish(DAY_ONE);
    },

    forgetRequest: () => write(REQUEST, 0),

    /** The order is stored first, since a replay would need the word. */
    async forgetAnswer() {
      await cheats.storeOrder(await cheats.honestOrder());
      await write(REQUEST, BigInt.asUintN(Number(ANSWERED_BIT), await read(REQUEST)));
    },

    /** An unanswered request counts as answered in the next block, where a forged log can go. */
    async storeWord(word) {
      const request = await read(REQUEST);
      await write(entry(WORDS, BigInt.asUintN(160, request)), word);
      if (request >> ANSWERED_BIT !== 0n) return;
      await write(REQUEST, request | (BigInt((await ethers.provider.getBlockNumber()) + 2) << ANSWERED_BIT));
    },

    /** Asks the coordinator in the Matchmaker's name, without any log of the Matchmaker's. */
    async requestQuietly() {
      const { keyHash, subscriptionId, confirmations, callbackGas } = world.vrf;
      const terms = [keyHash, subscriptionId, confirmations, callbackGas, 1, "0x"];
      return act(await world.coordinator.requestRandomWords.populateTransaction(terms));
    },

    /** Runs `change` with a locked Stadium made to look open. */
    async whileUnlocked(change) {
      const status = await doors.stadium.read(statusSlot);
      await doors.stadium.write(statusSlot, status & ~0xffn);
      const result = await change();
      await doors.stadium.write(statusSlot, status);
      return result;
    },

    /** Asks the source for the owners again. With `hidden`, the state goes on to show the first ones' commitment. */
    async freezeOwnersAgain({ hidden }) {
      const before = await Promise.all(APART.map(read));
      await write(APART[0], 0);
      const transaction = await world.matchmaker.freezeOwners(DAY_ONE, 0, 5_000_000);
      for (const [index, slot] of hidden ? APART.entries() : []) await write(slot, before[index]);
      return transaction;
    },

    forgetRoster: () => doors.stadium.write(entry(statusSlot + 2, DAY_ONE, 0), 0),
  };
  return { ...world, doors, ...cheats };
}
