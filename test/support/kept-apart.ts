// Worlds whose draws keep owners or named groups apart.
import { ORDERS } from "../../src/draw/contracts.js";
import { ethers, MUCH_WORK, setUp } from "./chain.js";

/** An address that holds tokens. */
export const wallet = (number) => ethers.dataSlice(ethers.id(`wallet ${number}`), 12);

/** Names the source of owners for the days to come, and the order. The other settings stay. */
export async function keepApartBy({ matchmaker, vrf }, source, order = "stored") {
  const { rule, level } = await matchmaker.settings(await matchmaker.settingsVersion());
  await matchmaker.configureDraw(rule, level, vrf, ORDERS.indexOf(order), source);
}

/** A token of which `holdings` has each wallet's ids. */
export async function deployToken(holdings) {
  const token = await ethers.deployContract("TestToken");
  for (const [number, ids] of holdings.entries()) await token.mint(wallet(number), ids);
  return token;
}

/** A Stadium with a token, whose holders are all enrolled. */
export async function setUpOwners(holdings, { order = "stored", ...options } = {}) {
  const token = await deployToken(holdings);
  const world = await setUp({ token: token.target, players: holdings.flat(), ...options });
  await keepApartBy(world, token.target, order);
  return { ...world, token };
}

/** `members` has the ids of each group by its name. Those under "" have none. */
export async function setUpGroups(members, { order = "stored", ...options } = {}) {
  const world = await setUp({ players: Object.values(members).flat(), ...options });
  const groups = await ethers.deployContract("Groups", [world.stadium.target]);
  await groups.assign(Object.entries(members));
  await keepApartBy(world, groups.target, order);
  return { ...world, groups };
}

/** Locks, and freezes the roster of venue 0 and then its owners, with this much work a call. Returns the day. */
export async function untilRequest(world, work = MUCH_WORK) {
  const { stadium, matchmaker } = world;
  await stadium.lock();
  await world.freeze();
  const { day } = await stadium.status();
  const { size } = (await stadium.lockedRoster(day, 0)).shape;
  while (size > 1 && (await matchmaker.apartOf(day, 0)).frozen < size)
    await matchmaker.freezeOwners(day, 0, work, { gasLimit: 16_000_000 });
  return day;
}

export async function fromRequest(world, day, work = MUCH_WORK) {
  await world.matchmaker.requestWord(day, 0);
  await world.answer(day);
  await world.finish(day, 0, [work]);
  return day;
}

export async function playApart(world, work = MUCH_WORK) {
  return fromRequest(world, await untilRequest(world, work), work);
}
