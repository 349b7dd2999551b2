import { expect } from "chai";
import { drawproof, scratchFolder } from "../support/process.js";
import { drawproofHere } from "../support/program.js";
import { parse, players, refusal } from "./support.js";

/** Text in an encoding of one byte a character. */
function encode(text, encoding) {
  const characters = new TextDecoder(encoding).decode(
    Uint8Array.from({ length: 256 }, (_, byte) => byte),
    { stream: true },
  );
  return Uint8Array.from(text, (character) => characters.indexOf(character));
}

const listOf = (names) => `name\n${names.join("\n")}\n`;
const CENTRAL = ["Łukasz", "Dvořák", "Ben", "Ada"];

describe("a roster's encoding", () => {
  const file = scratchFolder();

  for (const [encoding, names] of [
    ["windows-1250", CENTRAL],
    ["windows-1251", ["Иван Петров", "Мария Смирнова", "Алексей"]],
    ["windows-1252", ["José García", "François Lefèvre", "Jürgen Müller", "Seán O’Neil"]],
  ]) {
    it(`is guessed for ${encoding}, and the user is told`, async () => {
      const notes = [];
      const roster = await parse(encode(listOf(names), encoding), { onNote: (note) => notes.push(note) });
      expect(roster.entries.map(({ player }) => player)).to.deep.equal(names);
      expect(notes).to.have.length(1);
      expect(notes[0])
        .to.include(`read as ${roster.encoding}: "${names[0].split(" ")[0]}"`)
        .and.include("--encoding");
    });
  }

  it("is Windows-1252 for a short Western list, whose names so keep their ids", async () => {
    for (const name of ["Søren", "Hélène", "Muñoz", "João", "Håkon", "Irène", "Weiß"]) {
      const names = [name, "Ben", "Ada", "Cy"];
      expect(await players(encode(listOf(names), "windows-1252"))).to.deep.equal(names);
    }
  });

  it("is guessed from names that lie far down a long file", async () => {
    const names = [...Array.from({ length: 9_000 }, (_, index) => `P${index}`), "Иван Петров", "Мария Смирнова"];
    expect(await players(encode(listOf(names), "windows-1251"))).to.deep.equal(names);
  });

  it("is not remarked on if it is UTF-8, or is given", async () => {
    const onNote = (note) => expect.fail(note);
    expect(await parse(listOf(CENTRAL), { onNote })).to.not.have.property("encoding");
    const names = ["Dąbrowski", "Ben"];
    expect(await players(encode(listOf(names), "windows-1250"), { encoding: "cp1250", onNote })).to.deep.equal(names);
  });

  it("must be given for UTF-16 without a mark", async () => {
    const bytes = Buffer.from(listOf(CENTRAL), "utf16le");
    expect(await refusal(bytes)).to.match(/--encoding.*utf-16le/);
    expect(await players(bytes, { encoding: "utf-16le" })).to.deep.equal(CENTRAL);
  });

  it("is refused if it is unknown, or does not fit the file", async () => {
    expect(await refusal("name\nAda", { encoding: "klingon" })).to.include('cannot be read as "klingon"');
    expect(await refusal(encode(listOf(CENTRAL), "windows-1250"), { encoding: "utf-8" })).to.include('as "utf-8"');
  });

  it("is named on standard error by the command, which also takes it", async () => {
    const path = file("central.csv", encode(listOf(CENTRAL), "windows-1250"));
    const guessed = await drawproof("pair", path, "--word", 1, "--json");
    expect(guessed.json().matches.flat()).to.have.members(CENTRAL);
    expect(guessed.stderr).to.include("central.csv is not UTF-8, and was read as");
    const given = await drawproofHere("pair", path, "--word", 1, "--encoding", "windows-1252");
    expect([given.stdout.includes("£ukasz"), given.stderr]).to.deep.equal([true, ""]);
  });
});
