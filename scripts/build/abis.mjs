// Writes each published ABI as a constant of its own. TypeChain's are fields of classes that hold the bytecode too.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

/** By their folder in contracts/. */
const PUBLISHED = {
  ".": ["Stadium", "Matchmaker", "RoundBook", "Arena", "Signers", "Creator", "Groups", "DrandAdapter"],
  games: ["Gladiators"],
  interfaces: [
    ...["IStadium", "IMatchmaker", "IVenues", "IGame", "ISettlement", "IGate", "IOwners"],
    ...["IRoundBook", "IArena", "IRules", "ISigners", "ICreator"],
  ],
};

/** As wagmi names them: `stadiumAbi`, `iStadiumAbi`. @param {string} contract @returns {string} */
function constantOf(contract) {
  return `${contract.charAt(0).toLowerCase()}${contract.slice(1)}Abi`;
}

/** @param {string} root @returns {void} */
export function writeAbiConstants(root) {
  const constants = Object.entries(PUBLISHED).flatMap(([folder, names]) =>
    names.map((name) => {
      const artifact = path.join(root, "artifacts", "contracts", folder, `${name}.sol`, `${name}.json`);
      const abi = JSON.stringify(JSON.parse(readFileSync(artifact, "utf8")).abi);
      return `/** The ABI of \`${name}\`, with literal types. */\nexport const ${constantOf(name)} = ${abi} as const;\n`;
    }),
  );
  const names = Object.values(PUBLISHED).flat();
  // The object names only constants. A bundler would keep it, and all of them, if it read a property.
  const all = `/** Every ABI, by contract name. The build also writes each as \`drawproof/abi/NAME.json\`. */
export const abis: { ${names.map((name) => `readonly ${name}: typeof ${constantOf(name)};`).join(" ")} } =
  { ${names.map((name) => `${name}: ${constantOf(name)}`).join(", ")} };\n`;
  writeFileSync(path.join(root, "src", "generated", "abis.ts"), [...constants, all].join("\n"));
}
