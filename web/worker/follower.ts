// The verifier, with what the page needs around a verdict: what it is about, and whether more has come since.
import { httpRpc } from "../../src/chain/http.js";
import type { TapeSource } from "../../src/queue/checks/source.js";
import type { Link } from "../link.js";
import type { Checked, Job } from "./job.js";
import { hasNewsOnChain, type Mark } from "./news.js";
import type { Outcome } from "./outcome.js";
import { meteredService } from "./traffic.js";
import { Verifier } from "./verifier.js";

export interface Reading {
  outcome: Outcome;
  /** As a link would name it, as far as one can without a queue's service. */
  subject: Link;
  /** Each contract by which a link may name it. */
  addresses: string[];
  block: number | null;
}

const LOOK_TIMEOUT_MS = 8_000;

async function serviceAt(url: string): Promise<TapeSource> {
  return (await import("./tapes.js")).httpTape(url);
}

function placeOf({ report: { chainId, block }, held }: Checked): Omit<Reading, "outcome"> {
  const { addresses = [], subject = "" } = held?.protocol.subjectOf(held.evidence) ?? {};
  const [, kind, number] = /^(day|event) (\d+)$/.exec(subject) ?? [];
  const named = kind === undefined ? {} : { address: addresses[0], [kind]: number };
  return {
    subject: chainId === null ? {} : { network: String(chainId), ...named },
    addresses: addresses.filter((address) => address.startsWith("0x")),
    block,
  };
}

export class Follower extends Verifier {
  private mark: Mark | undefined;
  /** The latest that the service had published at the last look. */
  private lastChunk: number | undefined;

  async read(job: Job): Promise<Reading> {
    const outcome = await this.check(job);
    const place = placeOf(this.checked as Checked);
    const { addresses, block } = place;
    this.mark = block === null ? undefined : { addresses, block, finalBy: outcome.final === false ? block : null };
    this.lastChunk = this.checked?.report.tape?.lastChunk;
    return { outcome, ...place };
  }

  /** True also if it cannot tell, since a whole check then says why. */
  hasNews(link: Link): Promise<boolean> {
    return this.look(link).catch(() => true);
  }

  /** Where a queue says that it anchors its tape. Empty if it does not yet. */
  async placeOfQueue(service: string): Promise<Link> {
    const { anchor } = await meteredService(await serviceAt(service)).index();
    return { network: anchor?.chainId.toString() };
  }

  private async look({ rpc, service }: Link): Promise<boolean> {
    if (service !== undefined) {
      const before = this.lastChunk;
      this.lastChunk = (await (await serviceAt(service)).index()).last;
      if (this.lastChunk !== before) return true;
    }
    if (rpc === undefined || this.mark === undefined) return service === undefined;
    return hasNewsOnChain(httpRpc(rpc, { timeoutMs: LOOK_TIMEOUT_MS }), this.mark);
  }
}
