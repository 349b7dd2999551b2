import { readFileSync } from "node:fs";

export const gasSnapshot = JSON.parse(
  readFileSync(new URL("../../scripts/bench/gas-snapshot.json", import.meta.url), "utf8"),
);
