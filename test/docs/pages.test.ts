import { expect } from "chai";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const guides = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const prose = (page) => readFileSync(page, "utf8").replace(/```.*?```/gs, "");

function anchorsOf(page) {
  return [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

describe("the manual", () => {
  it("has a row in the README for each page", () => {
    expect(guides.filter((page) => !prose("README.md").includes(`](${page})`))).to.deep.equal([]);
  });

  it("links only to files and headings that exist", () => {
    const broken = ["README.md", "CONTRIBUTING.md", ...guides].flatMap((page) =>
      [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
        const target = file === "" ? page : path.join(path.dirname(page), file);
        return existsSync(target) && (anchor === "" || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
      }),
    );
    expect(broken).to.deep.equal([]);
  });

  it("names only source files and folders that exist, where it describes the tree", () => {
    const paths = ["src", "web", "scripts", "test"].flatMap((top) =>
      readdirSync(top, { recursive: true }).map((file) => `/${top}/${file}`.replaceAll(path.sep, "/")),
    );
    const named = ["docs/architecture.md", "CONTRIBUTING.md"].flatMap(
      (page) => prose(page).match(/(?<=`)[a-z\d/-]+(\.ts|\.mjs|(?=\/))(?=\/?`)/g) ?? [],
    );
    expect(named).to.include.members(["core/report.ts", "draw/checks/collect"]);
    const isThere = (name) => existsSync(name) || paths.some((file) => file.endsWith(`/${name}`));
    expect(named.filter((name) => !isThere(name))).to.deep.equal([]);
  });

  it("has the figures of every benchmark", () => {
    expect(guides.filter((page) => /<!-- bench \S+ -->\s*<!--/.test(prose(page)))).to.deep.equal([]);
  });
});
