import { spawn } from "node:child_process";
import { once } from "node:events";

/** Starts `drawproof web` on a free port. */
export async function servePage(): Promise<{ url: string; stop: () => void }> {
  const server = spawn(process.execPath, ["dist/src/cli/main.js", "web", "--port", "0"], { env: {} });
  const stop = (): void => void server.kill();
  const said = String(await once(server.stderr, "data"));
  const [url] = /http:\S+/.exec(said) ?? [];
  if (url !== undefined) return { url, stop };
  stop();
  throw new Error(`The page was not served: ${said}`);
}
