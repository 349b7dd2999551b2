// What a program can depend on, as lines of text.
import { Interface } from "ethers";
import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import * as z from "zod/mini";

/** Each entry point of package.json as [how a user names it, its built types or its plain target]. */
function entryPoints(folder) {
  const { exports } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  return Object.entries(exports).flatMap(([subpath, target]) => {
    const name = `drawproof${subpath.slice(1)}`;
    const inBrowser = target.browser ? [[`${name} (browser)`, target.browser.types]] : [];
    return [[name, target.types ?? target], ...inBrowser];
  });
}

export function exportsIn(folder) {
  const entries = entryPoints(folder).map(([name, file]) => [name, path.join(folder, file)]);
  const typed = entries.map(([, file]) => file).filter((file) => file.endsWith(".d.ts"));
  const program = ts.createProgram(typed, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();

  return entries.flatMap(([name, file]) => {
    if (!typed.includes(file)) return [`${name}: files`];
    return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((symbol) => {
      const { flags } = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      return `${name}: ${flags & ts.SymbolFlags.Value ? "value" : "type"} ${symbol.name}`;
    });
  });
}

export function signaturesIn(abis) {
  return Object.entries(abis).flatMap(([name, abi]) =>
    new Interface(abi).format().map((signature) => `${name}: ${signature}`),
  );
}

/** Each command of a commander program, and each of its flags. */
export function usageOf(command, words = command.name()) {
  return [
    `${words}: command`,
    ...command.options.map(({ long, required }) => `${words}: ${long}${required ? " VALUE" : ""}`),
    ...command.commands.flatMap((each) => usageOf(each, `${words} ${each.name()}`)),
  ];
}

/** Every field of a JSON schema, however deep, as `.ticket.player`. */
function fieldsIn({ properties = {}, items, anyOf = [], oneOf = [] }) {
  return [
    ...Object.entries(properties).flatMap(([name, inner]) => ["", ...fieldsIn(inner)].map((end) => `.${name}${end}`)),
    ...[...anyOf, ...oneOf, ...(items ? [items] : [])].flatMap(fieldsIn),
  ];
}

/** Each route of the queue's service, with its parameters and the fields that it takes and gives. */
export function routesIn(routes) {
  const fieldsOf = (form = "") =>
    typeof form === "string" ? [] : fieldsIn(z.toJSONSchema(form, { unrepresentable: "any" }));
  return routes.flatMap(({ method, path: route, id, query = {}, takes, gives }) =>
    [
      `route ${id}`,
      ...Object.keys(query).map((name) => `?${name}`),
      ...fieldsOf(takes).map((field) => `takes ${field}`),
      ...fieldsOf(gives).map((field) => `gives ${field}`),
    ].map((part) => `${method} ${route}: ${part}`),
  );
}
