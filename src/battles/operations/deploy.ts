import { ZeroAddress } from "ethers";
import { Creator } from "../../chain/creator.js";
import { checkDeployable, gasToDeploy, stateOfCreations } from "../../chain/deployable.js";
import { deployerOf } from "../../chain/draft.js";
import { approveDeployment } from "../../chain/proposal.js";
import { expectContract, ifSupported, reader } from "../../chain/reader.js";
import type { Rpc } from "../../chain/rpc.js";
import { type Account, deployContract } from "../../chain/send.js";
import type { Proposal } from "../../chain/submit.js";
import { leavingTrail } from "../../chain/trail.js";
import { InputError } from "../../core/errors.js";
import { packIntegers } from "../../core/packed.js";
import { formatDuration } from "../../core/time.js";
import type { Deployment } from "../../draw/contracts.js";
import type { GamePlanner } from "../../draw/operations/game.js";
import { readTerms } from "../../draw/operations/terms.js";
import { Arena__factory, Gladiators__factory, IRules__factory, Signers__factory } from "../../generated/index.js";
import { oracle } from "../../randomness/oracle.js";
import { arenaAbi, attachWithArena, type WithArena } from "../contract.js";
import { type Bank, hashOfBanks, pagesOf } from "../rules/banks.js";
import { armouryOf } from "../rules/gladiators/armoury.js";
import { MAX_CHUNK_SEATS } from "./model.js";

/** What an Arena is deployed with. Durations are seconds. docs/battles.md gives the defaults. */
export interface ArenaOptions {
  banks: readonly Bank[];
  /** A deployed IRules. Left out: Gladiators. */
  rules?: string;
  /** A deployed ISigners. Left out: the Stadium's token or, without one, a new Signers. */
  signers?: string;
  commitWindow?: number;
  revealWindow?: number;
  chunkSeats?: number;
}

interface ArenaPlan extends Required<Omit<ArenaOptions, "rules" | "signers">>, Pick<ArenaOptions, "rules" | "signers"> {
  gas: bigint;
}

/** The three contracts with a Creator, and each page, under Osaka. A test holds it to a real deployment. */
const GAS = { contracts: 8_000_000, page: 150_000, byte: 240 };

/** Checks all that can be checked before anything is paid for. */
async function planArena(
  rpc: Rpc,
  options: ArenaOptions,
  stadium: { token?: string; timeout: number },
): Promise<ArenaPlan> {
  const { timeout } = stadium;
  const { banks, rules, signers = stadium.token, chunkSeats = MAX_CHUNK_SEATS } = options;
  const { commitWindow = Math.floor(timeout / 4), revealWindow = Math.floor(timeout / 8) } = options;
  if (Math.min(commitWindow, revealWindow) < 1 || commitWindow + revealWindow > timeout / 2)
    throw new InputError(
      `The windows for commitments and reveals are ${commitWindow} s and ${revealWindow} s. Each needs a second, and together they may take half of the time-out, ${timeout / 2} s.`,
    );
  if (!(chunkSeats >= 2 && chunkSeats <= MAX_CHUNK_SEATS && chunkSeats % 2 === 0))
    throw new InputError(
      `A chunk would have ${chunkSeats} players. Choose an even number from 2 to ${MAX_CHUNK_SEATS}.`,
    );
  if (signers !== undefined) await expectContract(rpc, signers);
  if (rules === undefined) armouryOf(banks);
  else {
    await expectContract(rpc, rules);
    if ((await ifSupported(IRules__factory.connect(rules, reader(rpc)).stateBytes())) === undefined)
      throw new InputError(`The contract at ${rules} is no IRules. Check the address.`);
  }
  const pages = banks.flatMap(pagesOf);
  const osakaGas = pages.reduce((gas, page) => gas + GAS.page + (GAS.byte * page.length) / 2, GAS.contracts);
  const contracts = [Creator, Arena__factory, Gladiators__factory, Signers__factory].map(({ bytecode }) => bytecode);
  return {
    ...{ banks, rules, signers, commitWindow, revealWindow, chunkSeats },
    gas: await gasToDeploy(rpc, BigInt(osakaGas), stateOfCreations(...contracts, ...pages.map((page) => `0x${page}`))),
  };
}

function describePlan({ rules, signers, banks, commitWindow, revealWindow, chunkSeats }: ArenaPlan): Proposal["fixed"] {
  return [
    ["Arena", `${rules ?? "Gladiators"}, in chunks of ${chunkSeats} players`],
    ["Banks", hashOfBanks(banks)],
    ["Signers", signers ?? "those whom the operator names"],
    ["Windows", `${formatDuration(commitWindow)} to commit, ${formatDuration(revealWindow)} to reveal`],
  ];
}

/** As Pages.deploy does: STOP, and then the data. */
function creationOf(page: string): Promise<{ data: string }> {
  return Promise.resolve({ data: `0x61${packIntegers([1 + page.length / 2], 2)}80600a5f395ff300${page}` });
}

async function carryOutPlan(
  deployment: Deployment,
  account: Account,
  plan: ArenaPlan,
  creator: Creator,
): Promise<WithArena> {
  const { stadium } = deployment.addresses;
  const banks = [];
  for (const bank of plan.banks) {
    const pages: string[] = [];
    for (const page of pagesOf(bank)) pages.push(await deployContract(account, creationOf(page)));
    banks.push({ pages, rows: bank.rows.length, rowBytes: bank.rowBytes });
  }
  const rules = plan.rules ?? (await creator.create(Gladiators__factory));
  const signers =
    plan.signers ??
    (await creator.create(Signers__factory, Signers__factory.createInterface().encodeDeploy([stadium])));
  const config = { ...plan, stadium, signers, rules, banks, banksHash: hashOfBanks(plan.banks) };
  const arena = await creator.create(Arena__factory, arenaAbi.encodeDeploy([config]));
  return attachWithArena(deployment.rpc, arena) as Promise<WithArena>;
}

/** For an Arena that is deployed together with its Stadium. */
export function arenaPlanner(options: ArenaOptions): GamePlanner {
  return async (account, stadium) => {
    const plan = await planArena(account.rpc, options, stadium);
    return {
      gas: plan.gas,
      fixed: describePlan(plan),
      contract: Arena__factory,
      carryOut: (deployment, creator) => carryOutPlan(deployment, account, plan, creator),
    };
  };
}

/** Adds an Arena to a Stadium that is deployed already, and so cannot name it as its game. */
export async function deployArena(deployment: Deployment, account: Account, options: ArenaOptions): Promise<WithArena> {
  const { rpc, stadium } = deployment;
  const token = await stadium.token();
  const plan = await planArena(rpc, options, {
    token: token === ZeroAddress ? undefined : token,
    timeout: Number(await stadium.timeout()),
  });
  const terms = await readTerms(deployment);
  await oracle.checkCanAdmit(account, terms);
  await checkDeployable(deployerOf(account), [Arena__factory.bytecode]);
  await approveDeployment(account, plan.gas, [["Stadium", deployment.addresses.stadium], ...describePlan(plan)]);
  return leavingTrail(account, async (traced) => {
    const withArena = await carryOutPlan(deployment, traced, plan, await Creator.deploy(traced));
    await oracle.admit(traced, terms, withArena.addresses.arena);
    return withArena;
  });
}
