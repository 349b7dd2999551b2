// A notice as one JSON body. Slack reads `text`, Discord `content`, and a program `drawproof`.
import { randomUUID } from "node:crypto";
import { hideUrls } from "../../../../chain/urls.js";
import { printable } from "../../../../files/terminal.js";
import type { Notice } from "./notices.js";

/** Which keeper speaks. What only the node can say is null until that has answered. */
export interface Origin {
  chainId: number | null;
  stadium: string | null;
  account: string | null;
}

/** These keep a message under Discord's 2,000 characters. */
const MOST_LINES = 5;
const LINE_LENGTH = 320;

const MOST_CONCERNS = 20;
const DETAIL_LENGTH = 1_000;

/** Discord's message flags. */
const [SUPPRESS_EMBEDS, SUPPRESS_NOTIFICATIONS] = [1 << 2, 1 << 12];

const SLACK_ESCAPES: Partial<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}…` : text;
}

/** A detail may quote a contract, a node or a venue's name. It cannot leave its code block, or name anybody. */
function inert(text: string): string {
  return shortened(printable(text).replaceAll("`", "'").replaceAll("@", "@\u200b"), LINE_LENGTH);
}

function headline(notice: Notice): string {
  switch (notice.event) {
    case "problem":
      return "the keeper has a problem that has not healed by itself.";
    case "recovered":
      return "the keeper is healthy again. These no longer hold up the present day:";
    case "warning":
      return "this can wait for working hours.";
    case "finished":
      return `day ${notice.day} is finished and verified${notice.timedOut ? ", after it had timed out" : ""}.`;
  }
}

export function bodyOf(notice: Notice, origin: Origin): object {
  const concerns = (notice.event === "finished" ? [] : notice.concerns)
    .slice(0, MOST_CONCERNS)
    .map((concern) => ({ ...concern, detail: shortened(hideUrls(concern.detail), DETAIL_LENGTH) }));
  const lines = concerns.slice(0, MOST_LINES).map(({ name, detail }) => inert(`${name}: ${detail}`));
  if (concerns.length > MOST_LINES) lines.push("The keeper's /health has more.");
  const { stadium, chainId } = origin;
  const head = `drawproof${stadium === null ? "" : `, Stadium ${stadium}`}${chainId === null ? "" : ` on chain ${chainId}`}: ${headline(notice)}`;
  return {
    text: [head, ...lines].join("\n").replace(/[&<>]/g, (sign) => SLACK_ESCAPES[sign] ?? sign),
    mrkdwn: false,
    parse: "none",
    unfurl_links: false,
    unfurl_media: false,
    content: [head, ...(lines.length > 0 ? ["```", ...lines, "```"] : [])].join("\n"),
    allowed_mentions: { parse: [] },
    flags: SUPPRESS_EMBEDS | (notice.event === "problem" ? 0 : SUPPRESS_NOTIFICATIONS),
    drawproof: { version: 1, id: randomUUID(), time: new Date(), ...origin, ...notice, concerns },
  };
}
