// A deployer who puts genuine code over storage and logs of their own, with ordinary transactions on anvil.
import { Contract, ContractFactory, toBeHex, ZeroAddress } from "ethers";
import { artifacts } from "hardhat";
import { reader } from "../../src/chain/reader.js";
import { ask, getBlock } from "../../src/chain/rpc.js";
import { firstAccount, send } from "../../src/chain/send.js";
import { startAnvil } from "../../src/chain/anvil.js";
import { answerRequest, deployLocalOracle } from "../../src/randomness/chainlink/operations/local.js";
import { coordinatorAt } from "../../src/randomness/chainlink/operations/terms.js";

const word = (value) => toBeHex(value, 32);

/** A chain for the enclosing suite. Its fields are filled in before the tests run. A pinned `build` stands in for the current one. */
export function plantersChain({ anvilFlags = [], build = {} } = {}) {
  const compiled = async (name) => build[name] ?? artifacts.readArtifact(name);
  const chain = {
    head: async () => (await getBlock(chain.rpc)).number,
    now: async () => (await getBlock(chain.rpc)).timestamp,

    async wait(seconds) {
      await ask(chain.rpc, "evm_increaseTime", seconds);
      await ask(chain.rpc, "evm_mine");
    },

    call: async (method, ...args) => send(chain.account, await method.populateTransaction(...args)),

    async at(name, address) {
      return new Contract(address, (await compiled(name)).abi, reader(chain.rpc));
    },

    async creationOf(name, ...args) {
      const { abi, bytecode } = await compiled(name);
      return (await new ContractFactory(abi, bytecode).getDeployTransaction(...args)).data;
    },

    async create(name, ...args) {
      const { contractAddress } = await send(chain.account, { data: await chain.creationOf(name, ...args) });
      return chain.at(name, contractAddress);
    },

    addConsumer: (address) =>
      chain.call(coordinatorAt(chain.rpc, chain.oracle.coordinator).addConsumer, chain.oracle.subscriptionId, address),

    answer: async (pending) => answerRequest(chain.account, chain.oracle.coordinator, await pending),

    /** Every slot of a contract that a transaction after block `since` wrote, with its value now. */
    async storageOf(address, since) {
      const storage = new Map();
      for (let block = await chain.head(); block > since; block--) {
        const tracer = { tracer: "prestateTracer", tracerConfig: { diffMode: true } };
        for (const hash of (await ask(chain.rpc, "eth_getBlockByNumber", toBeHex(block), false)).transactions) {
          const { post } = await ask(chain.rpc, "debug_traceTransaction", hash, tracer);
          for (const slot of Object.keys(post[address.toLowerCase()]?.storage ?? {}))
            storage.set(BigInt(slot), BigInt(await ask(chain.rpc, "eth_getStorageAt", address, slot, "latest")));
        }
      }
      return storage;
    },

    /** An address that can be published in advance, and what can be left there. */
    async plot() {
      const planter = await chain.create("Planter");
      const seed = ({ logs = [], storage = [], template = ZeroAddress, build, immutables = {} }) => ({
        logs,
        slots: [...storage].map(([slot, value]) => [slot, word(value)]),
        template,
        immutables: Object.entries(immutables).flatMap(([name, value]) =>
          build.immutables[name].map((offset) => [offset, word(value)]),
        ),
      });
      return {
        address: await planter.plot(),
        planter: planter.target,
        async plant(what) {
          await chain.call(planter.plant, seed(what));
          return chain.head();
        },
        async poseAsStadium({ to, data }) {
          await chain.call(
            planter.plantFor,
            seed({ template: (await chain.create("PassingStadium")).target }),
            to,
            data,
          );
        },
      };
    },
  };

  let node;
  before(async () => {
    node = await startAnvil(anvilFlags);
    const account = await firstAccount(node.rpc);
    const oracle = await deployLocalOracle(account);
    const { keyHash, subscriptionId } = oracle;
    const vrf = { keyHash, subscriptionId, callbackGas: 100_000, confirmations: 3, payInNative: true };
    Object.assign(chain, { url: node.url, rpc: node.rpc, account, oracle, vrf });
  });
  after(() => node.stop());
  return chain;
}
