/** What a column's header says about it. */
export type Role =
  | "playerId"
  | "player"
  | "name"
  | "nickname"
  | "teamId"
  | "team"
  | "teamName"
  | "address"
  | "otherId"
  | "venue"
  | "other";

const PEOPLE = ["player", "participant", "entrant", "competitor", "fighter", "member"];

const WORDS: Record<Exclude<Role, "otherId">, string[]> = {
  playerId: ["id", "uid", "uuid", "identifier", "tokenid", "nftid", "accountid", "userid"].concat(
    PEOPLE.flatMap((person) => [`${person}id`, `${person}no`, `${person}number`]),
  ),
  player: [...PEOPLE, "user"],
  name: ["name", "fullname", "displayname", ...PEOPLE.map((person) => `${person}name`)],
  nickname: ["username", "nickname", "gamertag", "handle"],
  teamId: ["teamid"],
  team: ["team"],
  teamName: ["teamname"],
  address: ["address", "wallet", "walletaddress", "holderaddress", "token"],
  venue: ["venue", "venueid", "venuename"],
  other: [
    ...["host", "party", "region"].flatMap((word) => [word, `${word}id`]),
    ...["latency", "ping", "wait", "rating", "elo", "skill", "mmr", "seed", "rank", "score"],
    ...["no", "number", "firstname", "lastname", "surname", "email", "club", "country", "note"],
  ],
};

const ROLES = new Map(
  Object.entries(WORDS).flatMap(([role, words]) =>
    words.flatMap((word) => [word, `${word}s`].map((form) => [form, role as Role] as const)),
  ),
);

/** A header without its case, spacing and punctuation. */
export function headerKey(title: string): string {
  return title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function withoutUnit(title: string): string {
  return title.length > 64 ? title : title.replace(/(?<=\S)\s*[([].*[)\]]$/, "");
}

export function roleOf(title: string): Role | undefined {
  // A separator inside a title means that the line was split on the wrong one.
  if (title.length > 64 || /[,;|\t]/.test(title)) return undefined;
  const bare = withoutUnit(title);
  return ROLES.get(headerKey(bare)) ?? (/[ _-]id$/i.test(bare) ? "otherId" : undefined);
}

/** The columns that can identify a player, the best first. */
export const IDENTIFYING_ROLES: Role[] = [
  "playerId",
  "player",
  "teamId",
  "name",
  "nickname",
  "teamName",
  "team",
  "address",
];
/** Headers that tell a form's export, or a list of clubs or countries, from a list of names. */
export const FORM_TITLES = ["timestamp", "email", "email address", "country", "club"];

/** For `headerKey`s. What can identify an entrant of such a list if no role does, the best first. */
export const LAST_RESORTS = [
  /wallet|(?:eth|ethereum|evm|erc20|crypto)address$/,
  /name$|handle$/,
  /^(?:club|school)$/,
  /^(?:country|nation)$/,
  /email/,
];

export const NAME_ROLES: Role[] = ["name", "nickname", "teamName"];

export function hasRole(title: string, roles: Role[]): boolean {
  const role = roleOf(title);
  return role !== undefined && roles.includes(role);
}
