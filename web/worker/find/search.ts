// From what was typed to one player's part, a list to choose from, or the reason why there is neither.
import type { Verdict } from "../../../src/core/checks.js";
import { withCommas } from "../../../src/core/counts.js";
import { MAX_PLAYER_LENGTH, playerText } from "../../../src/core/players.js";
import { isWallet, refuseWrongChecksum } from "../../../src/core/wallets.js";
import { Directory, type Person, type Shortlist, shortlistOf } from "./directory.js";
import type { Part } from "./parts.js";

/** What a format knows of its players. */
export interface Roll {
  people: Person[];
  /** Undefined if it has nobody by that id, or by that text in its own way of looking. */
  partOf: (player: string) => Part | undefined;
  /** Why somebody who is not found may take part all the same. */
  gap: (player: string) => string | undefined;
  /** Whether ids that differ only in case or marks may well be different players', one of whom is not listed yet. */
  isLiteral?: true;
  /** If it can tell owners: an owner's players, and why there may be more. */
  ownedBy?: (address: string) => Promise<{ people: Person[]; gap?: string }>;
}

export interface Candidate {
  label: string;
  /** A text that finds them and nobody else. */
  player: string;
}

export type Found =
  | { status: "found"; part: Part; remark?: string | undefined }
  | { status: "choose" | "absent" | "unknown"; sentence: string; candidates: Shortlist<Candidate> };

/** An owner cannot narrow the list by typing on, so it is longer. */
const MOST_OWNED = 200;

const UNSOUND = "That player is not in this list. But it does not add up, so the list may be wrong too.";

export const NOBODY: Shortlist<never> = { people: [], more: 0 };

export function cannotTell(sentence: string, candidates: Shortlist<Candidate> = NOBODY): Found {
  return { status: "unknown", sentence, candidates };
}

export class Search {
  private readonly directory: Directory;
  private readonly hasNames: boolean;

  constructor(
    private readonly roll: Roll,
    private readonly verdict: Verdict,
  ) {
    this.directory = new Directory(roll.people);
    this.hasNames =
      roll.people.length === 0 || roll.people.some(({ label }) => !/^\d+$/.test(label) && !isWallet(label));
  }

  /** What to ask the player for. */
  get prompt(): string {
    const { people, ownedBy } = this.roll;
    if (this.hasNames) return "Your id or name";
    if (people.every(({ label }) => isWallet(label))) return "Your wallet's address";
    return ownedBy ? "Your id, or an owner's address" : "Your id";
  }

  suggest(typed: string): Shortlist<Candidate> {
    return this.toChoose(this.directory.near(typed.trim()));
  }

  async find(typed: string): Promise<Found> {
    const [asked, { roll }] = [playerText(typed), this];
    const named = this.directory.named(asked).filter(({ id }) => !roll.isLiteral || id === asked);
    if (named.length > 1)
      return {
        status: "choose",
        sentence: "Several players fit that. Which are you?",
        candidates: this.toChoose(shortlistOf(named)),
      };
    const part = roll.partOf(named[0]?.id ?? asked);
    if (part) return { status: "found", part };

    refuseWrongChecksum(asked);
    const owned = isWallet(asked) ? await roll.ownedBy?.(asked) : undefined;
    if (owned && owned.people.length > 0) return this.ofOwner(owned.people, owned.gap);
    const [gap, candidates] = [
      roll.gap(asked) ?? owned?.gap ?? (this.verdict === "mismatch" ? UNSOUND : undefined),
      this.suggest(asked),
    ];
    if (gap !== undefined) return cannotTell(gap, candidates);
    if (candidates.people.length > 0)
      return { status: "choose", sentence: "Nobody is called exactly that. Are you one of these?", candidates };
    if (!this.hasNames && !isWallet(asked) && /\p{L}/u.test(asked))
      return {
        status: "choose",
        sentence: `This draw has no names. Give your id, such as ${roll.people[0]?.label ?? ""}.`,
        candidates,
      };
    return { status: "absent", sentence: "Check the spelling, and that this is the draw that you mean.", candidates };
  }

  private ofOwner(people: Person[], gap: string | undefined): Found {
    const part = people.length === 1 ? this.roll.partOf(people[0]?.id ?? "") : undefined;
    if (part) return { status: "found", part, remark: gap };
    const sentence = `That owner has ${withCommas(people.length)} players here. ${gap ?? "Choose one."}`;
    return { status: "choose", sentence, candidates: this.toChoose(shortlistOf(people, MOST_OWNED)) };
  }

  private toChoose({ people, more }: Shortlist): Shortlist<Candidate> {
    const candidateOf = ({ id, label }: Person): Candidate => {
      const [first, second] = label === id || label.length > MAX_PLAYER_LENGTH ? [] : this.directory.named(label);
      return { label, player: first?.id === id && second === undefined ? label : id };
    };
    return { people: people.map(candidateOf), more };
  }
}
