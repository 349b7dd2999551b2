// The column that says who is kept apart: a club, a guild, a country or an owner.
import { byteLength } from "../../core/text.js";
import { hasWrongChecksum, isWallet, wrongChecksum } from "../../core/wallets.js";
import { MAX_NAME_BYTES } from "../limits.js";
import { FileProblem } from "../problem.js";
import type { Row } from "../table/table.js";
import { quoted } from "../terminal.js";
import { groupKey } from "./group-key.js";
import { RESTORE_AS_TEXT, type Value } from "./identity.js";
import { isScientific, isSpreadsheetError } from "./numbers.js";
import { checkedLabel, exactText } from "./row-checks.js";

export interface Membership {
  group: string;
  groupName: string;
}

/** A value for each row, which is undefined for a player with no group. */
export function readGroups(
  body: readonly Row[],
  column: number,
  onNote: (note: string) => void = () => undefined,
  subject = `Column ${column + 1}`,
): (Membership | undefined)[] {
  const spellings = new Map<string, Membership | undefined>();
  const firsts = new Map<string, Value>();
  let placeholder: Value | undefined;
  const memberships = body.map((row) => {
    const value = { text: checkedLabel(exactText(row, column), row.line), line: row.line };
    if (spellings.has(value.text)) return spellings.get(value.text);
    const group = checkedKey(value);
    if (group === undefined && value.text !== "") placeholder ??= value;
    if (group !== undefined && !firsts.has(group)) firsts.set(group, value);
    const membership = group === undefined ? undefined : { group, groupName: (firsts.get(group) ?? value).text };
    spellings.set(value.text, membership);
    return membership;
  });

  if (placeholder) onNote(`${located(placeholder)} is read as no group, like an empty cell.`);
  if (body.length > 0 && firsts.size === 0) onNote(`${subject} names no group, so nobody is kept apart.`);
  const alike = lookAlikes(firsts);
  if (alike) onNote(`${alike.map(located).join(" and ")} are two groups. If they are one, spell them alike.`);
  const mistyped = [...firsts.values()].find(({ text }) => isWallet(text) && hasWrongChecksum(text));
  if (mistyped) onNote(`On line ${mistyped.line}, the address ${wrongChecksum(mistyped.text)}`);
  return memberships;
}

function checkedKey({ text, line }: Value): string | undefined {
  const refusal = (fault: string): FileProblem => new FileProblem(`the group ${quoted(text)} ${fault}`, line);
  if (isSpreadsheetError(text)) throw refusal("is a spreadsheet error. Fix the cell, or empty it for no group.");
  if (isScientific(text)) throw refusal(`is in scientific notation: a spreadsheet has rounded it. ${RESTORE_AS_TEXT}`);
  if (/[\0\p{Cs}]/u.test(text)) throw refusal("is not valid text. Retype it.");
  const key = groupKey(text);
  const size = Math.max(byteLength(text.normalize("NFC")), byteLength(key ?? ""));
  if (size > MAX_NAME_BYTES)
    throw refusal(`takes ${size} bytes of UTF-8, and the limit is ${MAX_NAME_BYTES}. Shorten it.`);
  return key;
}

/** The first two groups that differ only in accents, punctuation or spaces. Only the organiser knows if they are one. */
function lookAlikes(firsts: ReadonlyMap<string, Value>): [Value, Value] | undefined {
  const seen = new Map<string, Value>();
  for (const [key, value] of firsts) {
    const bare = key.normalize("NFD").replace(/[\u0300-\u036f\p{P} ]/gu, "");
    const earlier = seen.get(bare);
    if (earlier) return [earlier, value];
    seen.set(bare, value);
  }
  return undefined;
}

function located({ text, line }: Value): string {
  return `${quoted(text)} on line ${line}`;
}
