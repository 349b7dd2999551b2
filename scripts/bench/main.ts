import { gasReport, type Row } from "./gas-report.js";
import { CASES, measureGame, measureOurs, measurePeers } from "./measure.js";

const rows: Row[] = [];
for (const of of CASES)
  rows.push({ of, ours: await measureOurs(of), peers: of.idOf ? undefined : await measurePeers(of) });
console.log(gasReport(rows, await measureGame()));
