import { ZeroAddress } from "ethers";
import { ContractError } from "../../chain/reverts.js";
import { type Account, type Call, sendOrDraft } from "../../chain/send.js";
import { leavingTrail } from "../../chain/trail.js";
import { InputError } from "../../core/errors.js";
import { oracle, toVrfSettings } from "../../randomness/oracle.js";
import { checkSecondBuild, type Deployment, EVENT_LEVELS, isSecondBuild, ORDERS } from "../contracts.js";
import { AS_THE_OPERATOR } from "../reverts.js";
import { RULES } from "../rules/rolls.js";
import { checkApart, deployGroups, findGroups, sourceOf } from "./apart.js";
import { checkOrder, type DrawOptions } from "./deploy.js";
import { consumersOf } from "./doctor.js";
import type { DayGame } from "./game.js";
import { readOrderAndOwners, readTerms } from "./terms.js";

/** The contract that is to say whom to keep apart, or zero. Undefined if it is a Groups that has yet to be deployed. */
async function chooseSource(deployment: Deployment, account: Account, apart: string): Promise<string | undefined> {
  const { rpc, stadium } = deployment;
  if (apart === "none") return ZeroAddress;
  checkSecondBuild(deployment, "keep players apart");
  const named = await stadium.token();
  const token = named === ZeroAddress ? undefined : named;
  await checkApart(rpc, apart, token);
  if (apart !== "group") return sourceOf(apart, token);

  const groups = await findGroups(deployment);
  if (groups !== undefined) return groups;
  // The Matchmaker would refuse both, but only once the Groups had been paid for.
  if (token !== undefined)
    throw new InputError("A Stadium with a token keeps groups apart only if it was deployed so. Use --apart owner.");
  if ((await stadium.owner()) !== account.address)
    throw new ContractError("NotOperator", `${account.address} is not the operator. ${AS_THE_OPERATOR}`);
  return undefined;
}

/**
 * Changes the settings of the days that are not locked yet, and has the oracle admit the contracts
 * if it has not. Returns whether it sent anything: every new version is shown to players, so none is made for nothing.
 */
export async function configure(
  deployment: Deployment,
  account: Account,
  options: DrawOptions,
  game?: DayGame,
): Promise<boolean> {
  const { rpc, matchmaker, addresses } = deployment;
  const [was, current] = [await readTerms(deployment), await matchmaker.settings(await matchmaker.settingsVersion())];
  const kept = await readOrderAndOwners(deployment);
  const { order = kept.order, apart } = options;
  checkOrder(order);
  if (order !== "stored") checkSecondBuild(deployment, "recompute a draw's order");
  const keptSource = kept.owners ?? ZeroAddress;
  const source = apart === undefined ? keptSource : await chooseSource(deployment, account, apart);

  const terms = await oracle.amend(rpc, was, options);
  const rule = options.rule === undefined ? current.rule : RULES.indexOf(options.rule);
  const level = options.level === undefined ? current.level : EVENT_LEVELS.indexOf(options.level);
  const ofTerms = await matchmaker.configure.populateTransaction(rule, level, toVrfSettings(terms));
  const noChange = await matchmaker.configure.populateTransaction(current.rule, current.level, toVrfSettings(was));
  const changes = ofTerms.data !== noChange.data || order !== kept.order || source !== keptSource;
  const change = async (payer: Account): Promise<Call> => {
    if (!isSecondBuild(deployment)) return ofTerms;
    const owners = source ?? (await deployGroups(payer, addresses.stadium));
    return matchmaker.configureDraw.populateTransaction(
      rule,
      level,
      toVrfSettings(terms),
      ORDERS.indexOf(order),
      owners,
    );
  };

  const consumers = consumersOf(deployment, game).map(([, address]) => address);
  const missing = await oracle.unadmitted(rpc, terms, consumers);
  if (missing.length > 0) await oracle.checkCanAdmit(account, terms);
  await leavingTrail(account, async (traced) => {
    for (const address of missing) await oracle.admit(traced, terms, address);
    if (changes) await sendOrDraft(traced, await change(traced));
  });
  return missing.length > 0 || changes;
}
