// Providers put the API key in a URL's path, query, password or subdomain. None of those is ever shown.

/** Shorter parts, such as `v2` or `eth`, are no keys, and hiding them would garble a message. */
const SHORTEST_SECRET = 6;

function subdomains({ hostname }: URL): string[] {
  return /^[\d.]+$/.test(hostname) ? [] : hostname.split(".").slice(0, -2);
}

export function publicHost(url: URL): string {
  return url.host.split(".").slice(subdomains(url).length).join(".");
}

function decoded(text: string): string {
  return new URLSearchParams(`text=${text.replaceAll("+", "%2B")}`).get("text") ?? text;
}

/** As typed and as decoded, the longest first. */
export function secretsIn(url: URL): string[] {
  const parts = [url.username, url.password, ...subdomains(url), ...`${url.pathname}${url.search}`.split(/[/?&=]/)];
  return [...parts, ...parts.map(decoded)]
    .filter((part) => part.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}

/** The text with each URL in it cut down to its public part. */
export function hideUrls(text: string): string {
  return text.replace(/\b(?:http|ws)s?:\/\/[^\s"']*[^\s"'.,:]/gi, (url) =>
    URL.canParse(url) ? `${new URL(url).protocol}//${publicHost(new URL(url))}/…` : "…",
  );
}
