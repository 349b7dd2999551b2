/**
 * The SHA-256 of each build that was released, as test/build/pinned.test.ts takes it. Add a build when it is released,
 * and never change an entry: `npm run pin-build` refuses to replace these.
 */
export const RELEASED_BUILDS: Readonly<Record<string, string>> = {
  "0.2.0": "cf857bccb545ec3969ddf75ae192c576f55ea59f07eb0034ff3ff2305c9a492f",
  "0.3.0": "673b8ba842557f08852c8477728526d2d0ac6db1d9efad9e45633e1fc3065d78",
};
