// What a studio and its players do by themselves in the launch guide, and what they may then expect of the keeper.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Contract, ContractFactory, parseEther } from "ethers";
import type { Compiled } from "../../src/chain/creation/blank.js";
import { reader } from "../../src/chain/reader.js";
import { ask } from "../../src/chain/rpc.js";
import { type Account, deployContract, send } from "../../src/chain/send.js";
import type { Project, Running } from "./project.js";

export const DAYS = 3;

const SECONDS_A_DAY = 86_400;
const TOKENS = 24;
const STAKED = [1, 2, 3, 4];

export class Studio {
  private contracts: Record<string, Contract> = {};

  constructor(private readonly account: Account) {}

  private function(contract: string, name: string): ReturnType<Contract["getFunction"]> {
    return (this.contracts[contract] ?? assert.fail(`There is no ${contract} yet.`)).getFunction(name);
  }

  private async call(contract: string, name: string, ...args: unknown[]): Promise<void> {
    await send(this.account, await this.function(contract, name).populateTransaction(...args));
  }

  private async deploy(project: Project, name: string, ...args: unknown[]): Promise<string> {
    const artifact = readFileSync(project.path("artifacts", "contracts", `${name}.sol`, `${name}.json`), "utf8");
    const { abi, bytecode } = JSON.parse(artifact) as Compiled;
    const address = await deployContract(
      this.account,
      new ContractFactory(abi, bytecode).getDeployTransaction(...args),
    );
    this.contracts[name] = new Contract(address, abi, reader(this.account.rpc));
    return address;
  }

  async giveGasMoney(to: string): Promise<void> {
    await send(this.account, { to, data: "0x", value: parseEther("20") });
  }

  /** From what the project has compiled. Each token has an owner of its own, but for those that will be staked. */
  async deployGame(project: Project): Promise<{ COLLECTION: string; GAME: string }> {
    const holders = Array.from({ length: TOKENS }, (_, index) =>
      STAKED.includes(index + 1) ? this.account.address : `0x${String(index).padStart(40, "1")}`,
    );
    const COLLECTION = await this.deploy(project, "Collection", holders);
    return { COLLECTION, GAME: await this.deploy(project, "Game", COLLECTION) };
  }

  nameStadium(address: string): Promise<void> {
    return this.call("Game", "setStadium", address);
  }

  private async letADayPass(): Promise<void> {
    await ask(this.account.rpc, "evm_increaseTime", SECONDS_A_DAY);
    await ask(this.account.rpc, "evm_mine");
  }

  /** A player stakes before the first lock. From then on only the clock moves, so all that is sent is the keeper's. */
  async watchKeeper(keeper: Running): Promise<void> {
    const [ended, log] = [once(keeper, "exit"), [] as { event: string; level: string; day?: string }[]];
    keeper.stderr.pipe(process.stderr);
    try {
      await this.call("Collection", "setApprovalForAll", this.contracts.Game?.target, true);
      await this.call("Game", "stake", STAKED);
      await this.letADayPass();
      for await (const line of createInterface(keeper.stdout)) {
        const entry = JSON.parse(line) as (typeof log)[number];
        log.push(entry);
        assert.ok(entry.level === "info" || entry.event === "doctor", line);
        if (entry.event !== "reopened") continue;
        if (log.filter(({ event }) => event === "reopened").length < DAYS) await this.letADayPass();
        else keeper.kill();
      }
    } finally {
      keeper.kill();
    }
    assert.deepEqual(await ended, [0, null]);
    const verified = log.filter(({ event }) => event === "verified").map(({ day }) => day);
    assert.deepEqual(verified, ["1", "2", "3"]);
    for (const day of verified) assert.equal(await this.function("Game", "battlesDone").staticCall(day), true);
    // The Pit's two losers are burnt, and its winners wait to be withdrawn.
    assert.equal(await this.function("Collection", "balanceOf").staticCall(this.contracts.Game?.target), 2n);
  }
}
