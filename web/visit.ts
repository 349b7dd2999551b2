// What one entry of the tab's history holds, and the link that the address bar shows for it.
import { isExample } from "./examples.js";
import { faultOf, hashOf, type Link, withoutBlanks } from "./link.js";
import type { Request } from "./views/request.js";

export interface Visit {
  /** The link that the reader came by, as far as it still counts. The address bar cannot tell, since the page writes it too. */
  given: Link;
  /** What that link turned out to name, such as which day was the latest, or where its queue is anchored. */
  meant?: Link;
  /** What the form holds. */
  form: Link;
  /** Absent while the form is shown. */
  request?: Request;
  /** What the check turned out to be about. */
  subject?: Link;
  /** One that was dropped on a queue's form, and waits for the check. */
  receipt?: string;
  /** Whether the entry before this one is the page's too. */
  isPushed?: boolean;
  /** Whether a file was shown that a reload has lost. */
  hasLostFile?: boolean;
}

const SUBJECT = ["address", "day", "venue", "event", "service"] as const;

/** A link starts a check only if it names a node, so no public node is asked unless the reader chooses it. */
export function arriveBy(link: Link): Visit {
  const { example, player, rpc } = link;
  if (isExample(example)) return { given: {}, form: {}, request: { link: { player }, example, nodeIsFromLink: false } };
  const isWhole = rpc !== undefined && faultOf(link) === undefined;
  return { given: link, form: link, request: isWhole ? { link, nodeIsFromLink: true } : undefined };
}

/** The link's node stays the link's, by whatever form it comes back. */
export function ask({ given, meant, form }: Visit, request: Request): Visit {
  const { link, file, example } = request;
  const isOwnSubject = !file && !example && SUBJECT.some((field) => given[field] && given[field] !== link[field]);
  return {
    given: isOwnSubject ? { rpc: given.rpc } : given,
    meant: isOwnSubject ? undefined : meant,
    form,
    request: { ...request, before: undefined, nodeIsFromLink: link.rpc !== undefined && link.rpc === given.rpc },
    isPushed: true,
  };
}

/** A link with no day means the latest, and must go on meaning the one that was shown. */
export function pinned(request: Request, { day }: Link): Request {
  return request.file || request.example || day === undefined
    ? request
    : { ...request, link: { ...request.link, day } };
}

/** Once a check has read `subject`. A link to a queue needs its service, which a tape does not name. */
export function settled(visit: Visit, subject: Link, isTape: boolean): Visit {
  const { given, meant, request } = visit;
  // An example's chain is gone.
  if (!request || request.example) return visit;
  const isOfLink = !request.file && (given.address ?? given.service) !== undefined;
  return {
    ...visit,
    meant: isOfLink ? subject : meant,
    request: pinned(request, subject),
    subject: isTape ? { network: subject.network } : subject,
  };
}

/** Nothing that was typed binds a file, and no node is asked about it. */
export function requestForFile({ given, form, request }: Visit, file: Blob | undefined): Request {
  const { creation, fingerprint } = given;
  return { link: { player: (request?.link ?? form).player, creation, fingerprint }, file, nodeIsFromLink: false };
}

/** The form that would ask for the same. */
export function formOf({ given, form, request, subject }: Visit): Visit {
  if (!request || request.example) return { given, form };
  return { given, form: request.file ? { ...subject, ...request.link } : request.link, receipt: request.receipt };
}

/** A link to share. A node's URL may hold the reader's API key, so only one that came with the link stays in it. */
export function addressOf({ given, request, subject }: Visit): string {
  if (!request) return hashOf(given);
  const { link, example, nodeIsFromLink, file } = request;
  const rpc = nodeIsFromLink && !file ? link.rpc : undefined;
  return hashOf({ example, ...subject, ...withoutBlanks(link), rpc });
}
