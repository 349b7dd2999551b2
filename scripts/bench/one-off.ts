import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { withCommas } from "../../src/core/counts.js";
import { range } from "../../src/core/list.js";
import { hashWords, hexWords } from "../../src/core/words.js";
import { CUP_OF_48 } from "../support/cups.js";
import { markdownTable } from "./gas-report.js";
import { machine, median } from "./timing.js";

const RUNS = 3;
const READ = `import { readFileSync } from "node:fs";
  await (await import("./dist/src/index.js")).parseRoster(readFileSync(process.argv[1]));`;
const FOOTBALL = "groups --size 4 --pot-column pot --apart confederation --limit confederation=UEFA:1-2";

function list(header: string, rows: number, row: (index: number) => string): string {
  return [header, ...range(rows).map(row)].join("\n");
}

function holder(index: number): string {
  const hash = hashWords(index);
  return `0x${hexWords([hash]).slice(24)},"${withCommas(1e6 / (1 + index / 10))}.${hash % 10n ** 18n}"`;
}

function seconds(words: string[], exit: number, before = (): void => undefined): number {
  return median(
    range(RUNS).map(() => {
      before();
      const start = performance.now();
      const { status, stderr } = spawnSync(process.execPath, words, { env: {}, stdio: ["ignore", "ignore", "pipe"] });
      if (status !== exit) throw new Error(`${words.join(" ")} gave ${String(status)}: ${String(stderr)}`);
      return (performance.now() - start) / 1_000;
    }),
  );
}

export function oneOffReport(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "drawproof-"));
  const saved = (name: string, text: string): string => {
    writeFileSync(path.join(folder, name), text);
    return path.join(folder, name);
  };
  const clubs = (size: number): string =>
    saved(
      `${size}.csv`,
      list("name,club", 1_000, (index) => `P${index},C${Math.floor(index / size)}`),
    );
  try {
    const names = saved(
      "names.csv",
      list("name", 1e6, (index) => `Player ${index}`),
    );
    const holders = saved("holders.csv", list("address,balance", 1e6, holder));
    const [weighted, out] = ["raffle --winners 1000 --weight-column balance", path.join(folder, "out.json")];
    const cases: [draw: string, file: string, command: string, exit?: number][] = [
      ["1,000 winners from a million names", names, "raffle --winners 1000 --word 1"],
      ["1,000 winners from a million wallets with balances", holders, `${weighted} --word 1`],
      ["The same, committed", holders, `${weighted} --commit ${out} --at 1h`],
      ["32 teams under football's limits", "docs/cup.csv", `${FOOTBALL} --fix Qatar=A --word 1`],
      ["Their odds, from 20,000 draws", "docs/cup.csv", `${FOOTBALL} --fix Qatar=A --odds 20000`],
      ["48 teams, with three hosts", saved("48.csv", CUP_OF_48), `${FOOTBALL} --fix T1=A,T2=B,T3=D --word 1`],
      ["1,000 in lobbies of 8, in clubs of 3", clubs(3), "groups --size 8 --apart club --word 1"],
      ["The same in clubs of 10: refused", clubs(10), "groups --size 8 --apart club --word 1", 2],
      ["A bracket of 1,000, in two clubs", clubs(500), "bracket --seeds 32 --apart club --word 1"],
    ];
    const reading = new Map<string, number>();
    const rows = cases.map(([draw, file, command, exit = 0]) => {
      const read = reading.get(file) ?? seconds(["--input-type=module", "--eval", READ, file], 0);
      reading.set(file, read);
      const taken = seconds(["dist/src/cli/main.js", ...command.split(" "), file], exit, () => {
        rmSync(out, { force: true });
      });
      return [draw, taken.toFixed(2), read.toFixed(2), (taken / read).toFixed(2)];
    });
    return `${markdownTable(["Draw", "Time, s", "Reading alone, s", "Ratio"], rows)}\n\n${machine()}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
