// Etherscan, Blockscout and Sourcify, through the project's own hardhat-verify and its configuration.
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type {} from "@nomicfoundation/hardhat-verify";
import type { verifyContract } from "@nomicfoundation/hardhat-verify/verify";
import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import { field, type Rpc } from "../src/chain/rpc.js";
import { hideUrls } from "../src/chain/urls.js";
import { InputError } from "../src/core/errors.js";
import type { ContractSource } from "../src/explorer/files/source.js";
import type { Explorer, Outcome } from "../src/explorer/operations/publish.js";
import { withPinnedProject } from "./pinned-project.js";

const PLUGIN = "@nomicfoundation/hardhat-verify";
const NAMES = { etherscan: "Etherscan", blockscout: "Blockscout", sourcify: "Sourcify" };
type Provider = keyof typeof NAMES;

/** The plugin's CONTRACT_ALREADY_VERIFIED, for an explorer that says so only once it is given the source. */
const ALREADY_THERE = /is already verified\.$/;

/** Found from the project. As a peer of ours, it would clash with the plugin's version for Hardhat 2. */
async function loadPlugin({ config }: HardhatRuntimeEnvironment): Promise<typeof verifyContract> {
  if (!config.plugins.some(({ id }) => id === "hardhat-verify"))
    throw new InputError(
      `--publish needs Hardhat's plugin for explorers. Run \`npm install --save-dev ${PLUGIN}\`, and add it to ` +
        "`plugins` in the Hardhat config. Or leave the flag out, and upload the files.",
    );
  const file = createRequire(path.join(config.paths.root, "package.json")).resolve(`${PLUGIN}/verify`);
  return ((await import(pathToFileURL(file).href)) as { verifyContract: typeof verifyContract }).verifyContract;
}

/** The plugin reports through console.log, which would spoil --json. */
async function overhear(work: () => Promise<unknown>): Promise<string> {
  const log = console.log.bind(console);
  const lines: unknown[] = [];
  console.log = (...words: unknown[]) => lines.push(...words);
  await work().finally(() => (console.log = log));
  return lines.join("\n");
}

async function keyOf({ config }: HardhatRuntimeEnvironment, provider: Provider): Promise<string | undefined> {
  if (provider === "sourcify") return undefined;
  const advice = `Give verify.${provider}.apiKey in the Hardhat config, or set verify.${provider}.enabled to false.`;
  const key = await config.verify[provider].apiKey?.get().catch((error: unknown) => {
    throw new InputError(`${reasonOf(error)} ${advice}`);
  });
  if (key === "") throw new InputError(`${NAMES[provider]} is enabled, and has no API key. ${advice}`);
  return key;
}

/** An explorer may quote the request, and so the key. */
function reasonOf(error: unknown, key?: string): string {
  const forms = key === undefined ? [] : [key, encodeURIComponent(key)];
  const message = hideUrls(String(field(error, "message")));
  return forms
    .reduce((rest, form) => rest.replaceAll(form, "…"), message)
    .replace(/\s+/g, " ")
    .trim();
}

/** Those that the project has enabled. Throws if the plugin or a key is missing, before anything is submitted. */
export async function explorersOf(hre: HardhatRuntimeEnvironment, rpc: Rpc): Promise<Explorer[]> {
  const verify = await loadPlugin(hre);
  const enabled = (Object.keys(NAMES) as Provider[]).filter((provider) => hre.config.verify[provider].enabled);
  if (enabled.length === 0) throw new InputError("No explorer is enabled under `verify` in the Hardhat config.");

  async function submit(provider: Provider, source: ContractSource, force: boolean): Promise<Outcome> {
    const creationTxHash = source.creationTransaction ?? undefined;
    return withPinnedProject(hre, rpc, source, async (project) => {
      const said = await overhear(() => verify({ ...project.subject, provider, force, creationTxHash }, project.hre));
      // A Sourcify's pages lie under its API's URL, and one that the project gives may be secret.
      const isPublic = provider !== "sourcify" || hre.config.verify.sourcify.apiUrl === undefined;
      const url = isPublic ? /Explorer: (\S+)/.exec(said)?.[1] : undefined;
      return { status: project.wasRead() ? "published" : "already", url };
    });
  }

  const explorers: Explorer[] = [];
  for (const provider of enabled) {
    const key = await keyOf(hre, provider);
    const publish: Explorer["publish"] = async (source, force) => {
      // The other two read them off the chain.
      if (provider === "etherscan" && source.constructorArguments === null)
        return { status: "failed", reason: `It asks for the constructor arguments of the ${source.name}.` };
      return submit(provider, source, force).catch((error: unknown) => {
        const reason = reasonOf(error, key);
        return ALREADY_THERE.test(reason) ? { status: "already" } : { status: "failed", reason };
      });
    };
    explorers.push({ name: NAMES[provider], publish });
  }
  return explorers;
}
