// From a list with its pots and clubs to a draw of groups.
import { counted, listed } from "../core/counts.js";
import { InputError } from "../core/errors.js";
import { at } from "../core/list.js";
import { FileProblem } from "../files/problem.js";
import { groupKey } from "../files/roster/group-key.js";
import { quoted, quotedList } from "../files/terminal.js";
import type { Chosen, Reading, Sheet } from "../one-off/format.js";
import { checkEntrantCount, entrantLabel, findEntrants } from "../one-off/rules/entrants.js";
import { parseFixed, parseGroup, parseLimits, type TypedLimit } from "./parse.js";
import { type GroupDraw, groupName, type GroupRules, type Limit, MAX_ENTRANTS, type Pot } from "./rules/model.js";
import { planDraw } from "./rules/plan.js";
import type { settings } from "./settings.js";

type Choices = Chosen<typeof settings>;

/** Each value of a column, as it is first spelled, and who has it. By its key. */
function valuesIn({ columns }: Sheet, column: number): Map<string, Pot> {
  const values = new Map<string, Pot>();
  columns.groups(column).forEach((own, entrant) => {
    for (const { group: key, groupName: name } of own)
      if (!values.get(key)?.[1].push(entrant)) values.set(key, [name, [entrant]]);
  });
  return values;
}

function potsIn(sheet: Sheet, option: string | undefined, onNote: Reading["note"]): Pot[] {
  const { columns, roster } = sheet;
  const column = columns.given(option, "--pot-column");
  if (column === undefined) {
    const unused = columns.titled(/^pots?$/i);
    if (unused !== undefined)
      onNote(`The column ${quoted(unused)} does not count. To draw from pots, give it to --pot-column.`);
    return [];
  }
  const pots = [...valuesIn(sheet, column).values()].sort(([one], [other]) =>
    one.localeCompare(other, "en", { numeric: true }),
  );
  const unpotted = new Set(roster.entries.keys());
  for (const entrant of pots.flatMap(([, members]) => members))
    if (!unpotted.delete(entrant))
      throw new FileProblem("an entrant is in one pot only. Choose one.", roster.entries[entrant]?.line);
  if (unpotted.size === 0) return pots;
  onNote(
    `${counted(unpotted.size, "entrant has", "entrants have")} no pot. They are spread evenly too, as one more pot.`,
  );
  return [...pots, ["", [...unpotted]]];
}

function limitsIn(sheet: Sheet, apart: readonly string[], typed: readonly TypedLimit[]): Limit[] {
  const { columns } = sheet;
  const columnOf = (option: string, flag: string): number => columns.given(option, flag) as number;
  const keptApart = apart.map((option) => columnOf(option, "--apart"));
  const limited = typed.map((limit) => ({
    ...limit,
    column: columnOf(limit.column, "--limit"),
    key: groupKey(limit.value),
  }));
  return [...new Set([...keptApart, ...limited.map(({ column }) => column)])].flatMap((column) => {
    const [title, values] = [columns.title(column) || `column ${column + 1}`, valuesIn(sheet, column)];
    const own = new Map<string | undefined, Pick<TypedLimit, "least" | "most">>();
    for (const limit of limited.filter((each) => each.column === column)) {
      if (own.has(limit.key)) throw new InputError(`--limit is given twice for ${quoted(limit.value)}. Keep one.`);
      if (limit.key !== "*" && !values.has(limit.key ?? ""))
        throw new FileProblem(
          `nobody has ${quoted(limit.value)} under ${quoted(title)}. Give --limit one of ${quotedList([...values.values()].map(([name]) => name))}.`,
        );
      own.set(limit.key, limit);
    }
    const usual = own.get("*") ?? (keptApart.includes(column) ? { least: 0, most: 1 } : undefined);
    return [...values].flatMap(([key, [name, members]]): Limit[] => {
      const limit = own.get(key) ?? usual;
      return limit ? [[title, name, limit.least, limit.most, members]] : [];
    });
  });
}

function fixedIn({ columns, entrants }: Sheet, { fix, fixedColumn }: Choices, groups: number): GroupRules["fixed"] {
  const fixed = new Map<number, number>();
  const place = (entrant: number, typed: string, line?: number): void => {
    const [group, who] = [parseGroup(typed, groups), quoted(entrantLabel(entrants, entrant))];
    if (group === undefined)
      throw new FileProblem(
        `${who} is fixed in ${quoted(typed)}, and the groups are ${groupName(0, groups)} to ${groupName(groups - 1, groups)}. Give one of those.`,
        line,
      );
    if ((fixed.get(entrant) ?? group) !== group) throw new FileProblem(`${who} is fixed in two groups. Keep one.`);
    fixed.set(entrant, group);
  };
  columns.texts(columns.given(fixedColumn, "--fixed-column")).forEach(({ text, line }, entrant) => {
    if (groupKey(text) !== undefined) place(entrant, text, line);
  });
  for (const [name = "", group = ""] of parseFixed(fix)) {
    const found = findEntrants(entrants, name);
    if (found.length !== 1)
      throw new FileProblem(
        `${found.length === 0 ? "no" : "more than one"} entrant is called ${quoted(name)}. Give --fix an id from the file.`,
      );
    place(at(found, 0), group);
  }
  return [...fixed].sort(([one], [other]) => one - other);
}

export async function readGroupDraw(reading: Reading, chosen: Choices): Promise<GroupDraw> {
  const { size, count, potColumn, fixedColumn } = chosen;
  if ((size === undefined) === (count === undefined))
    throw new InputError(
      "Give --size or --count, one of the two: how many are in a group, or how many groups there are.",
    );
  const [apart, limits] = [chosen.apart?.split(",").map((option) => option.trim()) ?? [], parseLimits(chosen.limit)];
  const otherColumns = [
    ...([
      ["--pot-column", potColumn],
      ["--fixed-column", fixedColumn],
    ] as const),
    ...apart.map((option) => ["--apart", option] as const),
    ...limits.map(({ column }) => ["--limit", column] as const),
  ];
  const rules = await reading.withSheet({ otherColumns }, (sheet) => {
    const { entrants } = sheet;
    checkEntrantCount(entrants.ids.length, 1, MAX_ENTRANTS, "A draw of groups");
    const groups = count ?? Math.ceil(entrants.ids.length / (size ?? 1));
    const pots = potsIn(sheet, potColumn, reading.note);
    if (pots.filter(([, members]) => members.length % groups > 0).length > 1)
      reading.note(
        `The pots do not divide evenly among ${groups} groups: ${listed(pots.map(([name, { length }]) => `${quoted(name)} has ${length}`))}.`,
      );
    return { groups, ...entrants, pots, limits: limitsIn(sheet, apart, limits), fixed: fixedIn(sheet, chosen, groups) };
  });
  return planDraw(rules);
}
