// The manual's commands, with each draw's time brought forward and the local beacon in place of drand's.
import { startLocalRelay } from "../../src/operate.js";
import { runShown } from "../support/shown-commands.js";

/** Commands with a fingerprint are left out, since no page can know it. */
export async function runOnLocalBeacon(commands, folder, env = {}) {
  const eventsOnDrand = commands.filter((words) => words.includes("--source")).map((words) => words[2]);
  const local = commands
    .filter((words) => !words.includes("--fingerprint"))
    .map((words) => {
      if (words.includes("--commit"))
        return [...words.map((word) => word.replace(/^\d+[ms]$/, "3s")), "--drand", "local"];
      return words[1] === "pair" && eventsOnDrand.includes(words[2])
        ? [...words, "--at", "3s", "--drand", "local"]
        : words;
    });
  const { url, close } = await startLocalRelay();
  return runShown(local, folder, { ...env, DRAWPROOF_RELAY: url }).finally(close);
}
