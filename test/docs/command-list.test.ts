import { expect } from "chai";
import { readFileSync } from "node:fs";
import { sectionOf } from "../../scripts/support/sections.js";
import { commandGroups } from "../../src/cli/commands.js";
import { spell } from "../../src/command/flags.js";
import { commandsOf } from "../support/in-process.js";

const PAGE = "docs/commands.md";

/** The runner gives these to every command, or to each that can use a node; the last is Hardhat's. */
const COMMON = ["--help", "--json", "--rpc", "--network"];

const flagsIn = (text) => [...new Set(text.match(/(?<=[`[( ])--[a-z][\w-]*/g))];
const flagsOf = (commands) => commands.flatMap(({ flags }) => Object.keys(flags).map(spell));

describe("the page of commands", () => {
  const sections = {
    draw: /^(The daily draw|Drawing and checking|Battles)$/,
    book: "Drawing and checking",
    battle: "Battles",
    swiss: "Swiss",
    queue: "Queues and teams",
  };

  for (const { name: group, commands } of commandGroups())
    it(`lists every command of ${group}`, () => {
      const firstCells = sectionOf(PAGE, sections[group])
        .match(/^\| .*? \| /gm)
        .join();
      const isListed = ({ name }) => new RegExp(`\`(${group} )?${name}[ \`]`).test(firstCells);
      expect(commands.filter((command) => !isListed(command)).map(({ name }) => name)).to.deep.equal([]);
    });

  it("names only flags that exist", () => {
    const known = [...COMMON, ...flagsOf(commandGroups().flatMap(({ commands }) => commands))];
    expect(known).to.include.members(flagsIn(readFileSync(PAGE, "utf8")));
  });

  it("gives each command only its own flags", () => {
    for (const [group, heading] of Object.entries(sections))
      for (const [usage, name] of sectionOf(PAGE, heading).matchAll(
        RegExp(`(?<=^\\| \`)(?:${group} )?([\\w-]+) [^\`]*`, "gm"),
      )) {
        const named = commandsOf(group).filter((command) => command.name === name);
        if (named.length > 0) expect([...COMMON, ...flagsOf(named)], usage).to.include.members(flagsIn(usage));
      }
  });
});
