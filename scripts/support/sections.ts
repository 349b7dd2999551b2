// Tests follow one part of a page of the manual, so that the rest of it can change.
import { readFileSync } from "node:fs";

/** A block of code is matched first, since a comment in it may look like a heading. */
const CODE_OR_HEADING = /^```.*?^```|^(#+) ([^\n]*)/gms;

/** The section with this heading, and its subsections. A pattern gives each section that it matches, in order. */
export function sectionOf(page: string, heading: string | RegExp): string {
  const text = readFileSync(page, "utf8");
  const headings = [...text.matchAll(CODE_OR_HEADING)].flatMap(({ 1: marks, 2: title = "", index }) =>
    marks === undefined ? [] : [{ level: marks.length, title, index }],
  );
  const wanted = headings.filter(({ title }) =>
    typeof heading === "string" ? title === heading : heading.test(title),
  );
  if (wanted.length === 0) throw new Error(`${page} has no heading ${String(heading)}.`);
  return wanted
    .map(({ level, index }) => {
      const next = headings.find((later) => later.index > index && later.level <= level);
      return text.slice(index, next?.index);
    })
    .join("");
}
