// The form's fields beside a format's own, and the readers' messages in the form's words.
import type { Setting } from "../../src/one-off/format.js";
import type { EntrantsOptions } from "../../src/one-off/prepare.js";

export const READING_SETTINGS = {
  idColumn: {
    ...{ kind: "column", label: "Id column" },
    help: "The column that tells entrants apart, by header or number (default: found by its header)",
  },
  nameColumn: { kind: "column", label: "Name column", help: "The column of names to show beside the ids" },
  sheet: { kind: "text", example: "1", label: "Sheet", help: "A workbook's sheet, by title or number" },
  encoding: {
    ...{ kind: "text", example: "windows-1252", label: "Encoding" },
    help: "A text file's encoding (default: found from its contents)",
  },
} as const satisfies Partial<Record<keyof EntrantsOptions, Setting>>;

/** Users' own text is in quotes, and stays as it is. */
const QUOTED_OR_FLAG = /[Tt]he setting "(\w+)"|"[^"\n]*"|(?<![\w-])(give )?--([a-z][a-z-]*)(?: ([\w-]+))?/g;

/** The readers speak of flags, such as --weight-column. */
export function inFormsWords(message: string, settings: Record<string, Setting>): string {
  const all = new Map(Object.entries<Setting>({ ...READING_SETTINGS, ...settings }));
  return message.replace(QUOTED_OR_FLAG, (whole, key?: string, give: string = "", flag?: string, next?: string) => {
    if (key !== undefined) return all.has(key) ? `“${all.get(key)?.label ?? ""}”` : whole;
    if (flag === undefined) return whole;
    const setting = all.get(flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()));
    const rest = next === undefined ? "" : ` ${next}`;
    if (setting === undefined) return `${give}the command's option “${flag}”${rest}`;
    if (setting.kind === "switch") return `${give && "tick "}“${setting.label}”${rest}`;
    const isValue = setting.kind === "choice" ? setting.choices.includes(next ?? "") : /^\d+$/.test(next ?? "");
    return `${give}“${setting.label}”${isValue ? ` the value “${next ?? ""}”` : rest}`;
  });
}
