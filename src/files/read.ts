import { readLimited } from "./bytes.js";
import { MAX_FILE_BYTES } from "./limits.js";
import { parseRoster, type Roster, type RosterOptions } from "./roster.js";

export async function readRoster(path: string, options: RosterOptions = {}): Promise<Roster> {
  return parseRoster(await readLimited(path, MAX_FILE_BYTES), { ...options, fileName: options.fileName ?? path });
}
