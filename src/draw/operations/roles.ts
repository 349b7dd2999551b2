// Who holds a deployment's roles, and passing them on.
import { getAddress, isAddress, ZeroAddress } from "ethers";
import { type Diagnosed, type Finding, named } from "../../chain/diagnosis.js";
import { isLocalChain } from "../../chain/local.js";
import { getBalance } from "../../chain/money.js";
import { describeAccount, type Role } from "../../chain/roles.js";
import { hasCode, type Rpc } from "../../chain/rpc.js";
import { type Account, sendOrDraft } from "../../chain/send.js";
import { nonceOf } from "../../chain/submit.js";
import { leavingTrail } from "../../chain/trail.js";
import { InputError } from "../../core/errors.js";
import { oracle } from "../../randomness/oracle.js";
import type { OracleCheck } from "../../randomness/source.js";
import type { Deployment } from "../contracts.js";
import { answersAsGame, isSurelyGame, type NamedContracts, SILENT_GAME, stadiumOfGame } from "./named-contracts.js";
import { readTerms } from "./terms.js";

/** The roles that can change hands. The token, the game and the gate are fixed. */
export interface Roles {
  operator: Role & { holder: string };
  /** The owner of the funds that pay the oracle. Null with drand, which takes none. */
  funds: Role | null;
}

export type RolesCheck = "operator" | "game";

/** Who holds each role, and who has been offered it. */
export async function readRoles(deployment: Deployment): Promise<Roles> {
  const { rpc, stadium } = deployment;
  const [holder, offeredTo] = [await stadium.owner(), await stadium.pendingOwner()];
  return {
    operator: { holder, offeredTo: offeredTo === ZeroAddress ? null : offeredTo },
    funds: (await oracle.ownership(rpc, await readTerms(deployment))) ?? null,
  };
}

async function checkGame({ rpc, stadium, addresses }: Deployment, game: string): Promise<Finding> {
  const known = (await stadiumOfGame(rpc, game)) ?? addresses.stadium;
  if (known === ZeroAddress)
    return ["warning", `${game} knows no Stadium yet, so it cannot settle. Tell it of this one.`];
  if (known !== addresses.stadium)
    return ["warning", `${game} knows another Stadium, ${known}, so it answers for that one's days.`];
  // The day before the open one is the last that it has had to answer for.
  const { day } = await stadium.status();
  const answers = (await answersAsGame(rpc, game, day)) || (day > 0n && (await answersAsGame(rpc, game, day - 1n)));
  if (!answers) return ["warning", `${game} ${SILENT_GAME}`];
  const hasToken = (await stadium.token()) !== ZeroAddress;
  return [
    "ok",
    `${game}. It can ${hasToken ? "" : "enrol, move and "}remove players, and a day waits for its battles.`,
  ];
}

export async function diagnoseRoles(
  deployment: Deployment,
  { operator: { holder, offeredTo }, funds }: Roles,
): Promise<Diagnosed<RolesCheck | OracleCheck>[]> {
  const { rpc, stadium } = deployment;
  const game = await stadium.game();
  const who = `${await describeAccount(rpc, holder)}.`;
  const operator: Finding =
    offeredTo === null
      ? ["ok", who]
      : ["warning", `${who} The role is offered to ${offeredTo}, which has yet to \`draw accept\`.`];
  return [
    ...named({ operator }),
    ...(funds ? await oracle.examineOwnership(rpc, await readTerms(deployment), funds, holder) : []),
    ...(game === ZeroAddress ? [] : named({ game: await checkGame(deployment, game) })),
  ];
}

function checkedAddress(address: string, what: string): string {
  if (address.startsWith("0x") && isAddress(address)) return getAddress(address);
  throw new InputError(`${what} must be 0x and 40 hex digits, with a valid checksum if in mixed case.`);
}

/** A deployment's operator is not asked to accept, so an address that nobody holds would have the role for good. */
export async function checkOperator(rpc: Rpc, operator: string, contracts: NamedContracts): Promise<string> {
  const address = checkedAddress(operator, "The operator");
  if (address === ZeroAddress) throw new InputError("The operator cannot be the zero address. Name an account.");
  const [role] =
    Object.entries<string | undefined>({ ...contracts }).find(([, each]) => each && getAddress(each) === address) ?? [];
  if (role !== undefined)
    throw new InputError(
      `Nothing was deployed. The operator ${address} is the ${role}. Name the account that is to run it.`,
    );
  if (await isSurelyGame(rpc, address))
    throw new InputError(`Nothing was deployed. The operator ${address} is a game. Are --operator and --game swapped?`);
  const isKnown =
    (await hasCode(rpc, address)) ||
    (await nonceOf({ rpc, address }, "latest")) > 0 ||
    (await getBalance(rpc, address)) > 0n;
  if (isKnown || (await isLocalChain(rpc))) return address;
  throw new InputError(
    `Nothing was deployed. This chain has never seen the operator ${address}. A Safe has to be created on each chain; to a new key, send some gas money first.`,
  );
}

/**
 * Offers `to` every role that the account holds. The account keeps them until `to` accepts, and null withdraws the
 * offers. Returns whether anything had to be sent.
 */
export async function handOver(deployment: Deployment, account: Account, to: string | null): Promise<boolean> {
  const self = getAddress(account.address);
  const next = to === null ? null : checkedAddress(to, "The next operator");
  const [{ operator, funds }, terms] = [await readRoles(deployment), await readTerms(deployment)];
  if (next === self) throw new InputError(`${next} cannot hand over to itself. To withdraw an offer, name none.`);
  if (operator.holder !== self && funds?.holder !== self)
    throw new InputError(`${self} holds no role here. The operator is ${operator.holder}.`);
  // Else they would stay on offer to an account that is no longer the operator.
  if (funds?.holder === null && next !== null)
    throw new InputError("The operator has yet to accept the oracle's funds. Run `draw accept` first.");
  const isDue = (role: Role | null): boolean => role?.holder === self && role.offeredTo !== next;
  await leavingTrail(account, async (traced) => {
    if (isDue(operator))
      await sendOrDraft(traced, await deployment.stadium.transferOwnership.populateTransaction(next ?? ZeroAddress));
    if (isDue(funds)) await oracle.offer(traced, terms, next ?? ZeroAddress);
  });
  return isDue(operator) || isDue(funds);
}

/** Accepts every role that is offered to the account. Returns whether there was one. */
export async function acceptRoles(deployment: Deployment, account: Account): Promise<boolean> {
  const self = getAddress(account.address);
  const [{ operator, funds }, terms] = [await readRoles(deployment), await readTerms(deployment)];
  const offered = [operator.offeredTo, funds?.offeredTo].filter((address) => typeof address === "string");
  if (offered.length > 0 && !offered.includes(self))
    throw new InputError(
      `Nothing is offered to ${self}, but to ${[...new Set(offered)].join(" and ")}. Use that account, or write its calls with --safe-batch FILE or --calldata.`,
    );
  await leavingTrail(account, async (traced) => {
    if (operator.offeredTo === self)
      await sendOrDraft(traced, await deployment.stadium.acceptOwnership.populateTransaction());
    if (funds?.offeredTo === self) await oracle.accept(traced, terms);
  });
  return offered.length > 0;
}
