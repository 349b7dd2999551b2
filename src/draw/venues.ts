import { InputError } from "../core/errors.js";

function normalise(name: string): string {
  return name.normalize("NFC").trim().toLowerCase();
}

/** Refuses names that could not be told from each other or from a venue's number. Empty names are allowed. */
export function checkVenueNames(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names.map(normalise).filter((text) => text !== "")) {
    if (/^\d+$/.test(name))
      throw new InputError(`A venue cannot be named "${name}": numbers are for counting venues from 0.`);
    if (name.length > 64) throw new InputError("A venue's name has at most 64 characters.");
    if (seen.has(name)) throw new InputError(`Two venues are named "${name}". Give each its own name.`);
    seen.add(name);
  }
}

/** Whether `wanted` is this venue's number, or its name in any letter case. */
export function namesVenue(wanted: string | number, venue: number, name: string): boolean {
  const text = normalise(String(wanted));
  return /^\d+$/.test(text) ? Number(text) === venue : text !== "" && normalise(name) === text;
}

/** The venue that `wanted` names. `where` says where the user wrote it. */
export function findVenue(names: readonly string[], wanted: string | number, where = "The venue"): number {
  const venue = names.findIndex((name, number) => namesVenue(wanted, number, name));
  if (venue !== -1) return venue;
  const choices = names.map((_, number) => venueLabel(names, number)).join(", ");
  const known = names.some(Boolean) ? "The Stadium has" : "The Stadium's venues have no names, only the numbers";
  throw new InputError(`${where} "${String(wanted).slice(0, 80)}" does not exist. ${known}: ${choices}.`);
}

/** One venue if it is given, else all. */
export function selectVenues(names: readonly string[], wanted: string | number | undefined): number[] {
  return wanted === undefined ? [...names.keys()] : [findVenue(names, wanted)];
}

export function venueLabel(names: readonly string[], venue: number): string {
  return names[venue] ? `${venue} (${names[venue]})` : String(venue);
}
