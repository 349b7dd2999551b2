import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";

export interface Output {
  stdout: string;
  stderr: string;
}

const COMMAND_TIMEOUT_MS = 15 * 60_000;

/** What `npm run` adds, which would lead a command back into this checkout. A user's npm settings stay. */
const SET_BY_NPM = /^(npm_(?!config_)|npm_config_(local_prefix|user_agent)$|NODE$|NODE_OPTIONS$|INIT_CWD$|DRAWPROOF_)/;

function userEnvironment(node: string): NodeJS.ProcessEnv {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => !folder.includes("node_modules"));
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !SET_BY_NPM.test(name))),
    PATH: [path.dirname(node), ...folders].join(path.delimiter),
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
    npm_config_prefer_offline: "true",
  };
}

/** A folder in which commands run as they do for a user who has this Node. */
export class Project {
  constructor(
    readonly folder: string,
    private readonly node: string,
  ) {
    mkdirSync(folder, { recursive: true });
  }

  /** An empty folder but for a manifest, without which npm would look for a project further up. */
  static create(folder: string, node: string): Project {
    const project = new Project(folder, node);
    writeFileSync(project.path("package.json"), JSON.stringify({ private: true, type: "module" }));
    return project;
  }

  path(...parts: string[]): string {
    return path.join(this.folder, ...parts);
  }

  copyIn(fixture: string): void {
    cpSync(path.join(import.meta.dirname, fixture), this.folder, { recursive: true });
  }

  /** Throws, with all that the command printed, unless it exits with 0. */
  async run(command: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<Output> {
    const child = spawn(command, args, {
      cwd: this.folder,
      env: { ...userEnvironment(this.node), ...env },
      stdio: ["ignore", "pipe", "pipe"],
      timeout: COMMAND_TIMEOUT_MS,
    });
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    if (child.exitCode !== 0) throw new Error(`${command} ${args.join(" ")} failed.\n${stdout}${stderr}`);
    return { stdout, stderr };
  }

  /** `--no` keeps npx from fetching a stranger's package of that name if ours is missing. */
  npx(args: readonly string[], env?: NodeJS.ProcessEnv): Promise<Output> {
    return this.run("npx", ["--no", "--", ...args], env);
  }

  install(...args: string[]): Promise<Output> {
    return this.run("npm", ["install", ...args]);
  }
}
