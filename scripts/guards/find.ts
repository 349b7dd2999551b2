// Finds the guards in a Solidity file, and rewrites it so that each can be switched off after compiling.
import { createRequire } from "node:module";
import path from "node:path";
import { dataSlice, id, zeroPadValue } from "ethers";

export interface Guard {
  /** Such as `Stadium.lock: whileOpen`. */
  name: string;
  /** The errors that it can raise, as far as its own file tells. */
  errors: string[];
  /** The guard is off in blocks that have this address as their coinbase. */
  mark: string;
}

/** The fields of solc's syntax tree that are read here. */
interface Node {
  nodeType: string;
  src: string;
  name?: string;
  memberName?: string;
  kind?: string;
  operator?: string;
  expression?: Node;
  arguments?: Node[];
  leftExpression?: Node;
  rightExpression?: Node;
  errorCall?: Node;
  modifierName?: Node;
}

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Enough to tell guards apart, and less code than a whole address. */
const MARK_BYTES = 6;

/** Calls that are made only because they revert. */
const CHECK = /^(_check\w+|_venue|coordinator\.getSubscription)\(/;

/** Assembly that only hands on the revert of another contract. */
const PASSING_ON = /^revert\(.*returndatasize\(\)\)/;

/**
 * The coinbase is the switch, so the code stays as it is, and with it each address that a Creator gives. Guards stand
 * in pure functions too, which can read the block only through a pointer that passes for pure.
 */
export const SWITCH_SOURCE = `// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

function coinbaseNumber() view returns (uint256) {
    return uint160(address(block.coinbase));
}

function isOff(uint256 mark) pure returns (bool) {
    function() view returns (uint256) asView = coinbaseNumber;
    function() pure returns (uint256) asPure;
    assembly ("memory-safe") {
        asPure := asView
    }
    // No mark is zero. Recursion keeps this from being inlined, after which the Arena's stack would be too deep.
    return mark == 0 ? isOff(1) : asPure() == mark;
}
`;
export const SWITCH_FILE = path.join("contracts", "Switch.sol");

function parse(content: string): Node {
  const solc = createRequire(import.meta.url)("solc") as { compile(input: string): string };
  const settings = { stopAfter: "parsing", outputSelection: { "*": { "": ["ast"] } } };
  const json = solc.compile(JSON.stringify({ language: "Solidity", sources: { file: { content } }, settings }));
  const ast = (JSON.parse(json) as { sources?: { file?: { ast: Node } } }).sources?.file?.ast;
  if (ast === undefined) throw new Error(`A contract does not parse: ${json}`);
  return ast;
}

function nodesIn(tree: unknown): Node[] {
  if (typeof tree !== "object" || tree === null) return [];
  const below = Object.values(tree).flatMap(nodesIn);
  return "nodeType" in tree ? [tree as Node, ...below] : below;
}

function spanOf({ src }: Node): { start: number; end: number } {
  const [start = 0, length = 0] = src.split(":").map(Number);
  return { start, end: start + length };
}

function clausesOf(condition: Node | undefined): Node[] {
  if (condition?.operator !== "&&") return condition === undefined ? [] : [condition];
  return [...clausesOf(condition.leftExpression), ...clausesOf(condition.rightExpression)];
}

const isRequire = ({ nodeType, expression }: Node): boolean =>
  nodeType === "FunctionCall" && (expression?.name === "require" || expression?.name === "assert");

/** The errors raised in `tree`, and in the functions and modifiers of `definitions` that it names. */
function errorsIn(tree: Node, definitions: Node[]): string[] {
  return nodesIn(tree).flatMap((node) => {
    const error = (isRequire(node) ? node.arguments?.[1] : node.errorCall)?.expression;
    const raised = error?.memberName ?? error?.name;
    if (raised !== undefined) return [raised];
    const callee = node.nodeType.startsWith("Identifier") && definitions.find(({ name }) => name === node.name);
    const others = definitions.filter((definition) => definition !== callee);
    return callee ? errorsIn(callee, others) : [];
  });
}

/** Each clause of a `require`, each `revert`, each use of a modifier and each call of a check is one guard. */
export function makeSwitchable(file: string, source: string): { source: string; guards: Guard[] } {
  // solc counts bytes, and in Latin-1 a byte is a character.
  const bytes = Buffer.from(source).toString("latin1");
  const textOf = (node: Node): string => bytes.slice(spanOf(node).start, spanOf(node).end);
  const definitions = nodesIn(parse(source)).filter(({ nodeType }) => /^(Function|Modifier)Definition$/.test(nodeType));
  const guards: Guard[] = [];
  const edits: Edit[] = [];

  for (const definition of definitions) {
    const place = `${path.basename(file, ".sol")}.${definition.kind === "constructor" ? "constructor" : (definition.name ?? "")}`;
    const addGuard = (node: Node, raiser = node): string => {
      const name = `${place}: ${textOf(node).replace(/\s+/g, " ")}`;
      const mark = dataSlice(id(`${name} ${guards.length}`), 0, MARK_BYTES);
      guards.push({ name, errors: errorsIn(raiser, definitions), mark: zeroPadValue(mark, 20) });
      return `isOff(${mark})`;
    };

    for (const node of nodesIn(definition)) {
      const { start, end } = spanOf(node);
      const call = /^(ExpressionStatement|Return)$/.test(node.nodeType) ? node.expression : undefined;
      if (isRequire(node)) {
        for (const clause of clausesOf(node.arguments?.[0]))
          edits.push({ ...spanOf(clause), text: `(${textOf(clause)} || ${addGuard(clause, node)})` });
      } else if (node.errorCall || (call?.nodeType === "FunctionCall" && CHECK.test(textOf(call)))) {
        const rest = node.nodeType === "Return" ? "return; " : "";
        const text = `{ if (!${addGuard(node)}) ${textOf(node)}; ${rest}}`;
        edits.push({ start, end: bytes.indexOf(";", end) + 1, text });
      } else if (node.modifierName && definition.kind !== "constructor") {
        const name = `switched${guards.length}`;
        const wrapper = `function _${name}() private view ${textOf(node)} {}
          modifier ${name}() { if (!${addGuard(node)}) _${name}(); _; }`;
        const after = spanOf(definition).end;
        edits.push({ start, end, text: name }, { start: after, end: after, text: wrapper });
      } else if (node.name === "revert" && !PASSING_ON.test(bytes.slice(start))) {
        throw new Error(`${place} has a kind of revert that cannot be switched off yet.`);
      }
    }
  }

  if (guards.length === 0) return { source, guards };
  const edited = edits
    .sort((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), bytes);
  const from = path.relative(path.dirname(file), SWITCH_FILE).replaceAll(path.sep, "/");
  const switchImport = `import {isOff} from "${from.startsWith(".") ? from : `./${from}`}";\n`;
  return { source: Buffer.from(edited, "latin1").toString() + switchImport, guards };
}
