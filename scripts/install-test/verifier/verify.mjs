// A verifier's program: prints the verdict of each evidence file that it is given.
import { readFileSync } from "node:fs";
import { checkEvidence, engineFor, readEvidence } from "drawproof";

for (const file of process.argv.slice(2)) {
  const evidence = readEvidence(readFileSync(file, "utf8"));
  console.log(file, checkEvidence(evidence, "file", { engine: await engineFor(evidence) }).verdict);
}
