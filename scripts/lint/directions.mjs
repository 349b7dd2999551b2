// The arrows of docs/architecture.md, as rules for ESLint. They go by where an import leads, be it static, lazy or of a type.
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** From the bottom up. A folder imports only from the lines above its own. Any other folder of src/ is a feature. */
const LAYERS = [
  ["core", "generated"],
  ["chain", "files"],
  ["command"],
  ["randomness"],
  ["commitment"],
  ["book"],
  ["one-off"],
  ["a feature"],
  ["registry"],
  ["cli", "web"],
  ["tasks", "an entry point"],
];

/** Likewise inside a feature, the book and a source of randomness. What lies in none of these is `shared`. */
const PARTS = [["rules"], ["shared"], ["checks", "files"], ["operations", "service"], ["commands"]];

/** The files that are another part than their folder suggests. @type {Record<string, string>} */
const PART_OF_FILE = {
  "src/browser": "checks",
  "src/reader": "shared",
  "src/chain/access": "operations",
  "src/chain/anvil": "operations",
  "src/chain/loopback": "operations",
  "src/chain/optional": "operations",
  // The page reads and writes tables as the command does. Only these touch a disk.
  "src/files/bytes": "files",
  "src/files/lock": "files",
  "src/files/read": "files",
  "src/files/shipped": "files",
  "src/files/text": "files",
  "src/files/write": "files",
  "src/randomness/checks": "checks",
  "src/randomness/oracle": "operations",
  "src/randomness/source": "operations",
  "src/randomness/wait": "operations",
  "src/registry/commands": "commands",
  "src/registry/recorded": "commands",
  "src/registry/verifiers": "commands",
};

/** @type {Record<string, string>} */
const PART_OF_FOLDER = {
  core: "rules",
  files: "shared",
  registry: "checks",
  web: "checks",
  chain: "shared",
  generated: "shared",
};

const IN_A_BROWSER = ["rules", "shared", "checks"];

/** @param {string[][]} lines @param {string} name */
const rank = (lines, name) => lines.findIndex((line) => line.includes(name));

/** @param {string} file from the project's folder on */
function placeOf(file) {
  const name = file.replace(/\.\w+$/, "");
  const [top = "", ...inside] = name.replace(/^src\//, "").split("/");
  const folder = inside.length === 0 ? "an entry point" : top;
  const layer = rank(LAYERS, folder) < 0 ? "a feature" : folder;
  const hasParts = ["randomness", "commitment", "book", "one-off", "a feature"].includes(layer);
  const usual = hasParts
    ? (inside.slice(0, -1).find((each) => rank(PARTS, each) >= 0) ?? "shared")
    : PART_OF_FOLDER[folder];
  return { folder, layer, hasParts, part: PART_OF_FILE[name] ?? usual ?? "commands" };
}

/** @param {string} file @param {string} specifier @returns {string | undefined} why the file may not import it */
function objection(file, specifier) {
  const from = placeOf(file);
  const inBrowser = IN_A_BROWSER.includes(from.part);
  if (/^(hardhat|@nomicfoundation)/.test(specifier) && from.folder !== "tasks")
    return "Only tasks/ depends on Hardhat.";
  if (specifier.startsWith("node:") && inBrowser) return "This file runs in a browser.";
  if (!specifier.startsWith(".")) return undefined;

  const target = path.posix.join(path.posix.dirname(file), specifier);
  const to = placeOf(target);
  const isAllowedAcross =
    (from.folder === "battles" && to.folder === "draw") || (from.folder === "web" && target === "src/browser.js");
  if (from.folder !== to.folder && !isAllowedAcross && rank(LAYERS, to.layer) >= rank(LAYERS, from.layer))
    return `${from.folder} does not lie above ${to.folder}.`;
  if (to.folder === "command" && from.part !== "commands") return "Only commands import command/.";
  if (from.part === "rules" && to.part !== "rules") return "Rules are pure: they import only rules and core/.";
  if (inBrowser && !IN_A_BROWSER.includes(to.part)) return `This file runs in a browser, so it imports no ${to.part}/.`;
  if (from.hasParts && rank(PARTS, to.part) > rank(PARTS, from.part))
    return `Its ${to.part} lie above a feature's ${from.part}.`;
  return undefined;
}

/** @type {{ rules: Record<string, import("eslint").Rule.RuleModule> }} */
export const directions = {
  rules: {
    imports: {
      create(context) {
        const file = path.relative(root, context.filename).replaceAll(path.sep, "/");
        return {
          /** @param {import("estree").Literal} node */
          "Literal.source"(node) {
            const message = objection(file, String(node.value));
            if (message !== undefined) context.report({ node, message });
          },
        };
      },
    },
    "oracle-words": {
      create: (context) => ({
        Program() {
          const { sourceCode } = context;
          for (const { 0: word, index } of sourceCode.text.matchAll(/coordinator|key.?hash|subscription/gi))
            context.report({
              loc: sourceCode.getLocFromIndex(index),
              message: `Only randomness/ says "${word}".`,
            });
        },
      }),
    },
  },
};
