// What one entry of the tab's history holds, and the link that the address bar shows for it.
import { isExample } from "./examples.js";
import { faultOf, type Link, withoutBlanks } from "./link.js";
import type { Request } from "./views/request.js";

export interface Visit {
  /** The link that the reader came by, as far as it still counts. The address bar cannot tell, since the page writes it too. */
  given: Link;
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
export function ask({ given, form }: Visit, request: Request): Visit {
  const { link, file, example } = request;
  const isOwnSubject = !file && !example && SUBJECT.some((field) => link[field] !== given[field]);
  return {
    given: isOwnSubject ? { rpc: given.rpc } : given,
    form,
    request: { ...request, before: undefined, nodeIsFromLink: link.rpc !== undefined && link.rpc === given.rpc },
    isPushed: true,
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
  return { given, form: request.file ? { ...request.link, ...subject } : request.link };
}

/** It names no node, whose URL may hold the reader's API key. The next reader is offered a public one. */
export function linkToShare({ form, request, subject }: Visit): string {
  const link = request ? { ...request.link, ...subject, example: request.example } : form;
  return `#${new URLSearchParams(withoutBlanks({ ...link, rpc: undefined })).toString()}`;
}

/** Only a node that was in the address bar already stays there. */
export function addressOf(visit: Visit): string {
  const { request, form, given } = visit;
  const { rpc } = request?.link ?? form;
  const kept = rpc !== undefined && rpc === given.rpc && !request?.file ? new URLSearchParams({ rpc }).toString() : "";
  const fields = [linkToShare(visit).slice(1), kept].filter(Boolean).join("&");
  return fields && `#${fields}`;
}
