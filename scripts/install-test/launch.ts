// Follows the steps of docs/launch.md line by line, in an empty project. What they leave to a person is done in between.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { startAnvil } from "../../src/chain/anvil.js";
import { firstAccount } from "../../src/chain/send.js";
import { Safe } from "../support/safe.js";
import { sectionOf } from "../support/sections.js";
import { checkout, hardhatNode, Project } from "./project.js";
import { step } from "./step.js";
import { DAYS, Studio } from "./studio.js";

/** A command to type, or a file to save. */
type Instruction = { line: string } | { file: string; content: string };

function instructionsOf(guide: string): Instruction[] {
  return [...guide.matchAll(/^```(\w+)\n(.*?)^```/gms)].flatMap(([, language, content = ""]): Instruction[] =>
    language === "sh"
      ? content
          .trim()
          .split("\n")
          .map((line) => ({ line }))
      : [{ file: /^\/\/ (\S+)/.exec(content)?.[1] ?? assert.fail("A block of the guide names no file."), content }],
  );
}

function addressAfter(label: string, text: string): string {
  return new RegExp(`^${label} *(0x\\w{40})`, "m").exec(text)?.[1] ?? assert.fail(`No address in:\n${text}`);
}

async function follow(project: Project, tarball: string, url: string, studio: Studio, safe: Safe): Promise<void> {
  const env: NodeJS.ProcessEnv = {
    TARBALL: tarball,
    DRAWPROOF_RPC: url,
    DRAWPROOF_PASSWORD: "a password",
    SAFE: safe.address,
  };
  const printed: string[] = [];
  for (const instruction of instructionsOf(sectionOf(checkout.path("docs", "launch.md"), /^\d+\. /))) {
    if ("file" in instruction) {
      writeFileSync(project.path(instruction.file), instruction.content);
      continue;
    }
    const { line } = instruction;
    if (line.startsWith("npx drawproof keeper")) {
      // Without npx, which passes no signal on; and with no fixed port, nor ten seconds between its looks.
      const keeper = `exec ${line.replace("npx ", "node_modules/.bin/")} --port 0 --poll 50ms`;
      await studio.watchKeeper(project.start("sh", ["-c", keeper], env));
      continue;
    }
    const { stdout } = await project.run("sh", ["-c", line], env);
    printed.push(stdout);
    const batch = /--safe-batch (\S+)/.exec(line)?.[1];
    if (batch !== undefined) await safe.executeFile(project.path(batch));
    if (line === "npx hardhat build") Object.assign(env, await studio.deployGame(project));
    if (line.startsWith("npx drawproof keystore")) await studio.giveGasMoney(addressAfter("", stdout));
    if (line.startsWith("npx drawproof deploy"))
      await studio.nameStadium((env.STADIUM = addressAfter("Stadium", stdout)));
  }

  const all = printed.join("\n");
  assert.match(all, new RegExp(`^operator +ok +${safe.address}, a Safe that needs 2 of 3`, "m"));
  assert.match(all, /^subscription owner +ok +The operator/m);
  const [today = "", matchups = "", audit = ""] = printed.slice(-3);
  const opponent = /^Token 13 plays (\d+)$/m.exec(today)?.[1] ?? assert.fail(today);
  assert.match(matchups, new RegExp(`\\b(13 +${opponent}|${opponent} +13)\\b`));
  assert.match(audit, new RegExp(`^12 draws on ${DAYS} days: 12 verified`));
}

export async function launch(tarball: string): Promise<void> {
  const chain = await startAnvil();
  try {
    const account = await firstAccount(chain.rpc);
    const [studio, safe] = [new Studio(account), await Safe.deploy(account)];
    await studio.giveGasMoney(safe.address);
    const project = Project.create(path.join(path.dirname(tarball), "launch"), hardhatNode);
    await step(`the launch guide: a Safe imports a collection, and the keeper runs and settles ${DAYS} days`, () =>
      follow(project, tarball, chain.url, studio, safe),
    );
  } finally {
    chain.stop();
  }
}
