// Worlds whose draws keep owners or named groups apart.
import { ethers, MUCH_WORK, setUp } from "./chain.js";

/** An address that holds tokens. */
export const wallet = (number) => ethers.dataSlice(ethers.id(`wallet ${number}`), 12);

/** A token of which `holdings` has each wallet's ids. */
export async function deployToken(holdings) {
  const token = await ethers.deployContract("TestToken");
  for (const [number, ids] of holdings.entries()) await token.mint(wallet(number), ids);
  return token;
}

/** A Stadium with a token, whose holders are all enrolled. */
export async function setUpOwners(holdings, options = {}) {
  const token = await deployToken(holdings);
  return { ...(await setUp({ token: token.target, players: holdings.flat(), apart: "owner", ...options })), token };
}

/** `members` has the ids of each group by its name. Those under "" have none. */
export async function setUpGroups(members, options = {}) {
  const world = await setUp({ players: Object.values(members).flat(), apart: "group", ...options });
  const groups = await ethers.getContractAt("Groups", (await world.matchmaker.drawSettings(1)).owners);
  await groups.assign(Object.entries(members));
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

export async function playApart(world, work = MUCH_WORK, workOfDraw = work) {
  return fromRequest(world, await untilRequest(world, work), workOfDraw);
}
