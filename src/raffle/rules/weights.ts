// Weights are decimals of any length, so they are worked with as whole numbers of their smallest unit.

function decimalsOf(weight: string): number {
  const point = weight.indexOf(".");
  return point < 0 ? 0 : weight.length - point - 1;
}

/** Each weight times the least power of ten that makes them all whole. */
export function ticketsOf(weights: readonly string[]): { tickets: bigint[]; decimals: number } {
  const decimals = weights.reduce((most, weight) => Math.max(most, decimalsOf(weight)), 0);
  const powers = Array.from({ length: decimals + 1 }, (_, power) => 10n ** BigInt(power));
  const tickets = weights.map(
    (weight) => BigInt(weight.replace(".", "")) * (powers[decimals - decimalsOf(weight)] as bigint),
  );
  return { tickets, decimals };
}

/** A weight in its one spelling, from its digits and how many of them follow the point. That may be negative. */
export function spellWeight(digits: string, decimals: number): string {
  const padded = decimals < 0 ? digits + "0".repeat(-decimals) : digits.padStart(decimals + 1, "0");
  const point = padded.length - Math.max(decimals, 0);
  const [whole, fraction] = [padded.slice(0, point).replace(/^0+(?=\d)/, ""), padded.slice(point).replace(/0+$/, "")];
  return fraction === "" ? whole : `${whole}.${fraction}`;
}

export function sumOf(weights: readonly string[]): string {
  const { tickets, decimals } = ticketsOf(weights);
  return spellWeight(String(tickets.reduce((sum, each) => sum + each, 0n)), decimals);
}
