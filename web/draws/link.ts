// A commitment in a link, after its #. docs/page.md describes the format.
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { base32nopad } from "@scure/base";
import * as z from "zod/mini";
import { readText } from "../../src/chain/http.js";
import { type Commitment, digestOf } from "../../src/commitment/rules/commitment.js";
import { fingerprintOf } from "../../src/commitment/rules/fingerprint.js";
import { MAX_TITLE_BYTES, roundFields } from "../../src/commitment/schema.js";
import { InputError } from "../../src/core/errors.js";
import { jsonIfAny } from "../../src/core/json.js";
import { isOverBytes } from "../../src/core/text.js";
import { checkRelays } from "../../src/randomness/drand/relays.js";
import { DRAW_FIELD } from "./address.js";

const LINK_VERSION = 1;

/** With the page's address. It leaves room for a sentence in a chat's 2,000 characters, and its QR code scans. */
export const MAX_WHOLE_LINK = 1_800;
const MAX_READ_LENGTH = 8_192;
const MAX_UNPACKED_BYTES = 256 * 1_024;
const MAX_RELAY_LENGTH = 200;
const CHECK_BYTES = 5;
const CHECK_LENGTH = 8;

/** What a link says. Without `input` all but the fingerprint is a claim, which only the file can bear out. */
export interface DrawLink extends Omit<Commitment, "input"> {
  fingerprint: string;
  input?: string;
  /** To ask in place of the public ones. */
  relay?: string;
}

const text = (most: number): z.ZodMiniString => z.string().check(z.maxLength(most), z.regex(/^\P{Cs}*$/u));

const headSchema = z.tuple([
  z.string().check(z.regex(/^[a-z][a-z0-9-]{0,15}$/)),
  z.int().check(z.nonnegative()),
  roundFields.network,
  roundFields.round,
  text(MAX_TITLE_BYTES),
  z.nullable(text(MAX_RELAY_LENGTH)),
]);

function damaged(): InputError {
  return new InputError("This link was cut short or changed. Copy all of it, or ask the organiser for it again.");
}

/** Against accidents. A forger works it out again, and is stopped by the fingerprint. */
function checkOf(link: string): string {
  return base32nopad.encode(sha256(utf8ToBytes(link)).subarray(0, CHECK_BYTES));
}

function checkLinksRelay(relay: string): void {
  checkRelays([relay], "a link");
  if (relay.length > MAX_RELAY_LENGTH)
    throw new InputError(`A relay in a link takes up to ${MAX_RELAY_LENGTH} characters.`);
}

async function pack(fingerprint: string, contents: string): Promise<string> {
  const packed = new Blob([contents]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const body = base32nopad.encode(new Uint8Array(await new Response(packed).arrayBuffer()));
  const link = `${DRAW_FIELD}${LINK_VERSION}.${fingerprint}.${body}`;
  return link + checkOf(link);
}

/** Undefined if it is no such body, or a bomb, which is left unpacked from the limit on. */
async function unpack(body: string): Promise<string | undefined> {
  try {
    const bytes = new Blob([new Uint8Array(base32nopad.decode(body))]).stream();
    return await readText(new Response(bytes.pipeThrough(new DecompressionStream("deflate-raw"))), MAX_UNPACKED_BYTES);
  } catch {
    return undefined;
  }
}

/** `page` is the page's address. The link holds the input too, if that fits. */
export async function writeDrawLink(
  page: string,
  commitment: Commitment,
  relay?: string,
): Promise<{ url: string; isWhole: boolean }> {
  if (relay !== undefined) checkLinksRelay(relay);
  const { draw, network, round, title, input } = commitment;
  const fingerprint = fingerprintOf(digestOf(commitment));
  const head = JSON.stringify([draw.name, draw.version, network, round, title, relay ?? null]);
  const contents = `${head}\n${input}`;
  const url = isOverBytes(contents, MAX_UNPACKED_BYTES) ? undefined : page + (await pack(fingerprint, contents));
  if (url !== undefined && url.length <= MAX_WHOLE_LINK) return { url, isWhole: true };
  return { url: page + (await pack(fingerprint, head)), isWhole: false };
}

/** `hash` is the link from its # on. */
export async function readDrawLink(hash: string): Promise<DrawLink> {
  if (hash.length > MAX_READ_LENGTH) throw damaged();
  // Some apps take the end of the sentence for a part of the link.
  const whole = hash.replace(/[.,;:!?)\]]{1,4}$/, "");
  const link = whole.slice(0, -CHECK_LENGTH);
  const [, version, rest = ""] = /^#draw=([1-9]\d{0,3})\.(.*)$/.exec(link) ?? [];
  if (version === undefined || whole !== link + checkOf(link)) throw damaged();
  if (Number(version) !== LINK_VERSION)
    throw new InputError(`This link is of version ${version}, which needs a newer copy of this page.`);

  const [, fingerprint = "", body = ""] = /^([0-9A-Z-]{34})\.([A-Z2-7]+)$/.exec(rest) ?? [];
  const [, first = "", input] = /^([^\n]*)(?:\n(.*))?$/s.exec((await unpack(body)) ?? "") ?? [];
  const head = headSchema.safeParse(jsonIfAny(first)).data;
  if (head === undefined) throw damaged();
  const [name, formatVersion, network, round, title, relay] = head;
  const claimed = { draw: { name, version: formatVersion }, network, round, title };
  if (input !== undefined && fingerprintOf(digestOf({ ...claimed, input })) !== fingerprint) throw damaged();
  if (relay !== null) checkLinksRelay(relay);
  return { ...claimed, fingerprint, ...(input !== undefined && { input }), ...(relay !== null && { relay }) };
}

/** Refuses any file but the link's, and a link that claims what its file does not say. */
export function expectLinksFile(link: DrawLink, file: Commitment): void {
  const found = fingerprintOf(digestOf(file));
  if (found !== link.fingerprint)
    throw new InputError(
      `This is not the link's file: it has the fingerprint ${found}, and the link ${link.fingerprint}. Ask the organiser for the file that goes with the link.`,
    );
  if (fingerprintOf(digestOf({ ...link, input: file.input })) !== found)
    throw new InputError(
      "This link was changed: its file has the fingerprint, but another title, time or kind of draw than the link says. Ask the organiser for the link again.",
    );
}
