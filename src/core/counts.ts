export function withCommas(number: number): string {
  return Math.round(number).toLocaleString("en-US");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${withCommas(count)} ${count === 1 ? one : many}`;
}

/** The first few, and how many more there are. */
export function listed(texts: readonly string[], between = ", ", most = 12): string {
  const more = texts.length - most;
  return [...texts.slice(0, most), ...(more > 0 ? [`and ${withCommas(more)} more`] : [])].join(between);
}
