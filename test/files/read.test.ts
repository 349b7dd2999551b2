import { expect } from "chai";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readLimited } from "../../src/files/bytes.js";
import { readRoster } from "../../src/files/read.js";
import { messageOf } from "./support.js";

describe("reading files", () => {
  let folder: string;
  let path: string;
  beforeEach(async () => {
    folder = await mkdtemp(join(tmpdir(), "drawproof-"));
    path = join(folder, "roster.csv");
  });
  afterEach(() => rm(folder, { recursive: true }));

  it("reads up to the limit and no further", async () => {
    await writeFile(path, "12345");
    expect(await readLimited(path, 5)).to.have.length(5);
    expect(await messageOf(readLimited(path, 4))).to.include("limit of 4 bytes");
  });

  it("explains a missing file and a folder", async () => {
    expect(await messageOf(readLimited(path, 9))).to.include("no such file");
    expect(await messageOf(readLimited(folder, 9))).to.include("folder");
  });

  it("puts the path in a roster's messages", async () => {
    await writeFile(path, "1\n1\n");
    expect(await messageOf(readRoster(path))).to.include(`${path}, line 2: `);
  });

  it("reads a pipe, whose size is not known beforehand", async function () {
    if (process.platform === "win32") this.skip();
    execFileSync("mkfifo", [path]);
    const [roster] = await Promise.all([readRoster(path), writeFile(path, "7\n")]);
    expect(roster.entries).to.deep.equal([{ player: "7", line: 1 }]);
    const [message] = await Promise.all([messageOf(readLimited(path, 4)), writeFile(path, "12345")]);
    expect(message).to.include("limit of 4 bytes");
  });
});
