const CONFEDERATIONS: Record<string, string> = {
  E: "UEFA",
  S: "CONMEBOL",
  N: "CONCACAF",
  A: "AFC",
  F: "CAF",
  O: "OFC",
};

/** The confederations in the pots of the World Cup of 2026. The first three are hosts, and the last two are play-offs. */
const POTS = [
  "N N N E S E E S E E E E",
  "E F S S E A F A A S E A",
  "E N F F E S F F A A A F",
  "A F F N N O E E E E ONF SNA",
];

/** As CSV, with the teams T1 to T48. */
export const CUP_OF_48 = [
  "team,pot,confederation",
  ...POTS.flatMap((teams, pot) =>
    teams.split(" ").map((letters, team) => {
      const values = Array.from(letters, (letter) => CONFEDERATIONS[letter]);
      return `T${12 * pot + team + 1},${pot + 1},${values.join("|")}`;
    }),
  ),
].join("\n");
