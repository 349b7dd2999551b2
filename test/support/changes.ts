// Every way in which one field of a node's answer can be wrong, each under the name of that field.
import { AbiCoder, Result } from "ethers";
import { arenaAbi } from "../../src/battles/contract.js";
import { bookAbi } from "../../src/book/contract.js";
import { matchmakerAbi, stadiumAbi } from "../../src/draw/contracts.js";
import { coordinatorAbi } from "../../src/randomness/chainlink/coordinator.js";
import { adapterAbi } from "../../src/randomness/drand/adapter.js";
import { Groups__factory } from "../../src/generated/index.js";
import { toQuantity } from "../../src/chain/rpc.js";
import { hexWords } from "../../src/core/words.js";

const FUNCTIONS = new Map();
const EVENTS = new Map();
for (const abi of [
  arenaAbi,
  stadiumAbi,
  matchmakerAbi,
  bookAbi,
  coordinatorAbi,
  adapterAbi,
  Groups__factory.createInterface(),
]) {
  abi.forEachFunction((fragment) => FUNCTIONS.set(fragment.selector, fragment));
  abi.forEachEvent((fragment) => EVENTS.set(fragment.topicHash, fragment));
}

const QUANTITIES = /^(chainId|number|timestamp|gasLimit|blockNumber|logIndex|nonce)$/;
const TOP_BIT = 2n ** 255n;

/** How a 32-byte word is changed. The first is the least change there is, which only a comparison can notice. */
const WORD_CHANGES = {
  nudged: (word) => word ^ 1n,
  zeroed: () => 0n,
  raised: (word) => word ^ (2n ** 15n),
  "top bit": (word) => word ^ TOP_BIT,
  "all ones": () => 2n * TOP_BIT - 1n,
};

const flipped = (hex, at) => hex.slice(0, at) + (parseInt(hex[at], 16) ^ 1).toString(16) + hex.slice(at + 1);

/** Each change is its field, its kind, and the value that takes the honest one's place. */
function* ofType(field, value) {
  yield [field, "missing", undefined];
  yield [field, "null", null];
  yield [field, "wrongly typed", typeof value === "string" ? 7 : "seven"];
  yield [field, "wrongly typed", Array.isArray(value) ? {} : [value]];
}

function* ofLength(hex) {
  yield ["emptied", "0x"];
  for (const digits of [1, 2, 64]) {
    if (hex.length > 2 + digits) yield ["shortened", hex.slice(0, -digits)];
    yield ["lengthened", hex + "1".repeat(digits)];
  }
}

function* ofWords(hex, start = 2) {
  for (let at = start; at + 64 <= hex.length; at += 64) {
    const word = BigInt(`0x${hex.slice(at, at + 64)}`);
    for (const [kind, change] of Object.entries(WORD_CHANGES))
      yield [kind, hex.slice(0, at) + hexWords([change(word)]) + hex.slice(at + 64), (at - start) / 64];
  }
}

/** Each value in ABI-encoded data with its name, in which the items of a list are alike. Null if it is not decodable. */
function leavesOf(types, data) {
  const leaves = (type, value, name) => {
    if (!(value instanceof Result)) return [[name, value]];
    // Of the days and the chunks that are read, the last is the one that counts most.
    const nameOf = (index) => (/outlines|chunks/.test(name) && index < value.length - 1 ? `${name} (earlier)` : name);
    if (type.isArray())
      return [
        [`${name}.length`, value.length],
        ...[...value].flatMap((item, index) => leaves(type.arrayChildren, item, nameOf(index))),
      ];
    return type.components.flatMap((part, index) => leaves(part, value[index], `${name}.${part.name}`));
  };
  try {
    const values = AbiCoder.defaultAbiCoder().decode(types, data);
    return types.flatMap((type, index) => leaves(type, values[index], type.name && `.${type.name}`));
  } catch {
    return null;
  }
}

/** A change to encoded data goes by the name of the first value that it changes. */
function* ofEncoded(name, types, data) {
  yield* ofType(`${name} (encoding)`, data);
  const honest = leavesOf(types, data);
  for (const [kind, changed] of [...ofWords(data), ...ofLength(data)]) {
    const found = leavesOf(types, changed);
    const differing = found && honest.find(([, value], index) => value !== found[index]?.[1]);
    yield [name + (found === null ? " (encoding)" : (differing?.[0] ?? " (padding)")), kind, changed];
  }
}

function* ofList(field, list, ofItem) {
  yield* ofType(`${field} (list)`, list);
  for (const [index, item] of list.entries()) {
    const { name, changes } = ofItem(item, index);
    yield [name, "left out", list.toSpliced(index, 1)];
    yield [name, "repeated", list.toSpliced(index, 0, item)];
    for (const [part, kind, changed] of changes) yield [part, kind, list.with(index, changed ?? null)];
  }
}

function* ofObject(field, object, ofMember) {
  yield* ofType(field, object);
  for (const [key, value] of Object.entries(object))
    for (const [part, kind, changed] of ofMember(key, value) ?? ofValue(`${field}.${key}`, value))
      yield [part, kind, { ...object, [key]: changed }];
}

function ofLog(log) {
  const { name: event, inputs } = EVENTS.get(log.topics[0]) ?? { name: "other" };
  const name = `log ${event}`;
  const indexed = ["signature", ...(inputs ?? []).filter((input) => input.indexed).map((input) => input.name)];
  const ofTopic = (topic, index) => {
    const field = `${name}.${indexed[index] ?? "topic"}`;
    const changes = [...ofWords(topic), ...ofLength(topic)].map(([kind, changed]) => [field, kind, changed]);
    return { name: `${name}.topics`, changes: [...changes, ...ofType(field, topic)] };
  };
  const changes = ofObject(name, log, (key, value) => {
    if (key === "topics") return ofList(`${name}.topics`, value, ofTopic);
    const unindexed = inputs?.filter((input) => !input.indexed);
    return key === "data" && inputs ? ofEncoded(name, unindexed, value) : undefined;
  });
  return { name, changes };
}

function* ofValue(field, value) {
  if (Array.isArray(value)) {
    const ofItem = (item) => (item?.topics ? ofLog(item) : { name: field, changes: ofValue(field, item) });
    return yield* ofList(field, value, ofItem);
  }
  if (typeof value === "object" && value !== null) return yield* ofObject(field, value, () => undefined);
  yield* ofType(field, value);
  if (typeof value === "boolean") yield [field, "nudged", !value];
  if (typeof value !== "string") return;
  if (QUANTITIES.test(field.split(".").at(-1))) {
    yield [field, "nudged", toQuantity(BigInt(value) + 1n)];
    if (BigInt(value) > 0n) yield [field, "lowered", toQuantity(BigInt(value) - 1n)];
    yield [field, "zeroed", "0x0"];
    for (const bits of [40n, 256n]) yield [field, "raised", toQuantity(2n ** bits - 1n)];
    return yield [field, "emptied", "0x"];
  }
  if (field === "transaction.input")
    for (const [kind, changed, word] of ofWords(value, 10)) yield [`${field}[${word}]`, kind, changed];
  if (value.length > 2) yield [field, "nudged", flipped(value, Math.min(5, value.length - 1))];
  if (value.length > 4)
    yield [value.length > 66 ? `${field} (end)` : field, "nudged", flipped(value, value.length - 1)];
  for (const [kind, changed] of ofLength(value))
    yield [value.length > 66 && kind !== "emptied" ? `${field} (end)` : field, kind, changed];
}

/** Tells what is read about the subject from what is read about its neighbours. */
function nameOfCall({ name, inputs }, data, { draws, battles, event, anchors, adapterCode }) {
  if (name === "settings" && adapterCode) return "call settings (drand)";
  if (name === "game" && battles === undefined) return "call game (none)";
  const [first] = AbiCoder.defaultAbiCoder().decode(inputs, `0x${data.slice(10)}`);
  const settings = draws?.[0].state.settingsVersion;
  const own = { settings, drawSettings: settings, eventOf: (event ?? anchors?.event)?.id }[name];
  return own === undefined || BigInt(own) === first ? `call ${name}` : `call ${name} (another)`;
}

function nameOfCode(code, { code: own, battles, anchors, adapterCode }) {
  const known = {
    ...(typeof own === "object" ? own : { book: own ?? anchors.code }),
    ...battles?.code,
    adapter: adapterCode,
  };
  const [name] = Object.entries(known).find(([, each]) => each === code) ?? [];
  if (name !== undefined) return `code of ${name}`;
  return battles?.banks.some(({ rows }) => rows.includes(code.slice(4))) ? "page of a bank" : "page of a chunk";
}

function nameOfBlock([at, isWhole], { draws = [] }) {
  if (!/^0x/.test(at)) return `${at} block`;
  if (isWhole === true) return "whole block";
  const placedIn = draws.flatMap(({ placements }) => placements.map(({ blockNumber }) => blockNumber));
  return placedIn.includes(Number(at)) ? "placement's block" : "block";
}

function allChanges({ method, params }, answer, evidence) {
  if (method === "eth_getCode") {
    const isOld = Number(params[1]) < (evidence.anchors ?? evidence).block.number;
    const { coordinator, adapterCode } = evidence.anchors ?? evidence;
    if (params[0] === coordinator && adapterCode === undefined) return ofValue("code of Chainlink", answer);
    return ofValue(isOld ? "old code" : nameOfCode(answer, evidence), answer);
  }
  if (method === "eth_call") {
    const [{ to, data }] = params;
    const selector = data.slice(0, 10);
    const isOfArena = to.toLowerCase() === evidence.battles?.arena;
    const fragment = isOfArena ? arenaAbi.getFunction(selector) : FUNCTIONS.get(selector);
    if (isOfArena && fragment.name === "firstDay") return ofEncoded("call firstDay (Arena)", fragment.outputs, answer);
    return ofEncoded(nameOfCall(fragment, data, evidence), fragment.outputs, answer);
  }
  if (method === "eth_getLogs") return ofValue(answer[0] ? ofLog(answer[0]).name : "no logs", answer);
  const names = {
    eth_chainId: "chainId",
    eth_getBlockByNumber: nameOfBlock(params ?? [], evidence),
    eth_getTransactionByHash: "transaction",
    eth_getTransactionCount: "nonce",
    eth_getTransactionReceipt: "receipt",
    eth_getBlockReceipts: "receipt",
  };
  return ofValue(names[method] ?? method, answer);
}

/** Those that do change the answer. */
export function changesTo(call, answer, evidence) {
  const honest = JSON.stringify(answer);
  return [...allChanges(call, answer, evidence)]
    .filter(([, , changed]) => JSON.stringify(changed) !== honest)
    .map(([field, kind, changed]) => ({ field, kind, answer: changed }));
}
