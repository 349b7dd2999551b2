import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { loopbackRpc } from "../../src/chain/loopback.js";
import { ask } from "../../src/chain/rpc.js";
import { root, usersEnv } from "./process.js";

export async function startHardhatNode() {
  const command = ["node_modules/hardhat/dist/src/cli.js", "node", "--hostname", "127.0.0.1", "--port", "0"];
  const node = spawn(process.execPath, command, { cwd: root, env: usersEnv, stdio: ["ignore", "pipe", "inherit"] });
  const exited = new Promise((resolve) => node.once("exit", resolve));
  const stop = () => {
    node.kill("SIGKILL");
    return exited;
  };
  process.once("exit", stop);
  const url = await new Promise((resolve, reject) => {
    node.once("exit", () => reject(new Error("hardhat node did not start")));
    createInterface(node.stdout).on("line", (line) => {
      if (line.includes("Started HTTP")) resolve(/http:\/\/[\d.:]+/.exec(line)[0]);
    });
  });
  const rpc = loopbackRpc(url);
  await ask(rpc, "hardhat_setLoggingEnabled", false);
  return { url, rpc, stop };
}
