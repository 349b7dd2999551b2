// One-off draws, behind the calls that the page makes. A worker either prepares draws, or has one open.
import { commitDraw, type CommitOptions, fileOf } from "../../../src/commitment/commit.js";
import type { CommitmentEvidence } from "../../../src/commitment/schema.js";
import { InputError } from "../../../src/core/errors.js";
import type { Table } from "../../../src/core/format.js";
import { jsonIfAny } from "../../../src/core/json.js";
import { isOneOff, type OneOff } from "../../../src/one-off/format.js";
import { checkedBeacon } from "../../../src/randomness/drand/await.js";
import { checkRelays, fetchBeacon, fetchLatestRound, relaysFor } from "../../../src/randomness/drand/relays.js";
import { type DrawLink, expectLinksFile, readDrawLink, writeDrawLink } from "../link.js";
import { type Described, Listing, type Slice } from "./listing.js";
import { asBlob, type Drawn, Opened, readCommitment } from "./opened.js";
import { oneOffs, type Order, prepare, type Prepared } from "./preparing.js";

export type Kind = Pick<OneOff, "name" | "label" | "description" | "settings">;

export interface Preview extends Described {
  notes: string[];
}

export interface Made extends Pick<CommitmentEvidence, "title" | "fingerprint" | "round"> {
  url: string;
  /** Whether the link holds the entrants, or needs the file. */
  isWhole: boolean;
  file: Blob;
  relay: string | undefined;
}

export interface Summary
  extends Described, Pick<CommitmentEvidence, "title" | "fingerprint" | "network" | "round" | "signature"> {
  label: string;
  usualRelays: readonly string[];
}

export class Draws {
  private prepared: Prepared | undefined;
  private listing: Listing | undefined;
  private current: Opened | undefined;

  kinds(): Kind[] {
    return oneOffs().map(({ name, label, description, settings }) => ({ name, label, description, settings }));
  }

  async prepare(order: Order): Promise<Preview> {
    this.prepared = undefined;
    this.prepared = await prepare(order);
    this.listing = new Listing(this.prepared.format, this.prepared.input);
    return { ...this.listing.described, notes: this.prepared.notes };
  }

  /** Commits what was prepared last. `page` is the page's address. */
  async commit(options: CommitOptions, page: string, relay: string | undefined): Promise<Made> {
    if (this.prepared === undefined) throw new InputError("Give the entrants first.");
    const file = commitDraw(this.prepared.format, this.prepared.input, options);
    const { title, fingerprint, round } = file;
    return { ...(await writeDrawLink(page, file, relay)), title, fingerprint, round, file: asBlob(file), relay };
  }

  readLink(hash: string): Promise<DrawLink> {
    return readDrawLink(hash);
  }

  /** From a link that is whole, or from a file, which must then be the link's. */
  async open(link: DrawLink | undefined, given?: Blob): Promise<Summary> {
    const file = given
      ? await readCommitment(given)
      : link?.input !== undefined && fileOf({ ...link, input: link.input });
    if (!file) throw new InputError("This link needs its file.");
    if (link) expectLinksFile(link, file);
    const { format, input } = (this.current = new Opened(file));
    this.listing = new Listing(format, input);
    const { title, fingerprint, network, round, signature } = file;
    return {
      ...{ title, fingerprint, network, round, signature, ...this.listing.described },
      label: isOneOff(format) ? format.label : "A draw",
      usualRelays: relaysFor(network, {}),
    };
  }

  entrants(sought: string, from: number, to: number): Slice {
    return this.listing?.slice(sought, from, to) ?? { count: 0, rows: [] };
  }

  /** A format may know of somebody who is not among the entrants, as of one who was left out. */
  entry(asked: string): Table | undefined {
    return this.current?.format.entry?.(this.current.input, asked);
  }

  relaysIn(typed: string): string[] {
    const relays = typed.split(/[\s,]+/).filter(Boolean);
    checkRelays(relays, "this field");
    return relays;
  }

  latestRound(relays: readonly string[]): Promise<number | undefined> {
    return fetchLatestRound(this.opened().file.network, relays);
  }

  async signatureFrom(relays: readonly string[]): Promise<string | undefined> {
    const { network, round } = this.opened().file;
    return (await fetchBeacon(network, round, relays))?.signature;
  }

  /** Of a beacon as a relay gives it, or of its signature alone. */
  async signatureIn(typed: string): Promise<string> {
    const { network, round } = this.opened().file;
    const [signature] = /(?<![0-9a-f])[0-9a-f]{96}(?![0-9a-f])/.exec(typed.toLowerCase()) ?? [];
    if (signature === undefined) throw new InputError("A beacon has a signature of 96 hex digits. Paste all of it.");
    const said = (jsonIfAny(typed) as { round?: unknown } | null | undefined)?.round;
    await checkedBeacon({ round: typeof said === "number" ? said : round, signature }, network, round);
    return signature;
  }

  draw(signature: string): Promise<Drawn> {
    return this.opened().draw(signature);
  }

  commitment(): Blob {
    return asBlob(this.opened().file);
  }

  sheet(kind: "csv" | "html"): Promise<Blob> {
    return this.opened().sheet(kind);
  }

  private opened(): Opened {
    if (this.current === undefined) throw new Error("No draw is open.");
    return this.current;
  }
}
