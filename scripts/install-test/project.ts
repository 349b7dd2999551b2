import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";

export interface Output {
  stdout: string;
  stderr: string;
}

interface Outcome extends Output {
  code: number | null;
}

export type Running = ChildProcessByStdio<null, Readable, Readable>;

type ModuleType = "module" | "commonjs";

/** Where the system's Node is too old for Hardhat 3, it runs npm, and the one in .tools/ runs this script. */
export const systemNode = process.env.npm_node_execpath ?? process.execPath;
export const hardhatNode = process.execPath;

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
  static create(folder: string, node: string, type: ModuleType = "module"): Project {
    const project = new Project(folder, node);
    writeFileSync(project.path("package.json"), JSON.stringify({ private: true, type }));
    return project;
  }

  path(...parts: string[]): string {
    return path.join(this.folder, ...parts);
  }

  copyIn(fixture: string): void {
    cpSync(path.join(import.meta.dirname, fixture), this.folder, { recursive: true });
  }

  /** A new project that starts with this one's packages, which spares npm most of its unpacking. */
  sibling(name: string, node: string, type?: ModuleType): Project {
    const project = Project.create(this.path("..", name), node, type);
    cpSync(this.path("node_modules"), project.path("node_modules"), { recursive: true, verbatimSymlinks: true });
    return project;
  }

  start(command: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Running {
    return spawn(command, args, {
      cwd: this.folder,
      env: { ...userEnvironment(this.node), ...env },
      stdio: ["ignore", "pipe", "pipe"],
      timeout: COMMAND_TIMEOUT_MS,
    });
  }

  /** As `run`, for a command that should fail. */
  async attempt(command: string, args: readonly string[], env?: NodeJS.ProcessEnv): Promise<Outcome> {
    const child = this.start(command, args, env);
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { code: child.exitCode, stdout, stderr };
  }

  /** Throws, with all that the command printed, unless it exits with 0. */
  async run(command: string, args: readonly string[], env?: NodeJS.ProcessEnv): Promise<Output> {
    const { code, stdout, stderr } = await this.attempt(command, args, env);
    if (code !== 0) throw new Error(`${command} ${args.join(" ")} failed.\n${stdout}${stderr}`);
    return { stdout, stderr };
  }

  /** An installed program, to run without the time that npx takes to start. */
  bin(name: string): string {
    return this.path("node_modules", ".bin", name);
  }

  /** `--no` keeps npx from fetching a stranger's package of that name if ours is missing. */
  npx(args: readonly string[], env?: NodeJS.ProcessEnv): Promise<Output> {
    return this.run("npx", ["--no", "--", ...args], env);
  }

  install(...args: string[]): Promise<Output> {
    return this.run("npm", ["install", ...args]);
  }
}

/** This repository. */
export const checkout = new Project(path.join(import.meta.dirname, "..", ".."), systemNode);
