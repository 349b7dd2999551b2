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

/** The URL's user and password as the Authorization header carries them. */
export function basicCredentials({ username, password }: URL): string | undefined {
  if (username === "" && password === "") return undefined;
  // Each escape is a byte, which is what btoa takes a character for.
  const byte = (_: string, code: string): string => String.fromCharCode(parseInt(code, 16));
  return btoa(`${username}:${password}`.replace(/%([0-9a-f]{2})/gi, byte));
}

/** In each form that a server may quote them in, the longest first. */
function secretsIn(url: URL): string[] {
  const parameters = [...url.search.matchAll(/[?&]([^=&]*)=([^&]*)/g)];
  const named = parameters.map(([, name = "", value = ""]) => (/key|token|secret|auth|pass/i.test(name) ? value : ""));
  const possible = [
    ...[url.username, basicCredentials(url) ?? "", ...subdomains(url)],
    ...parameters.map(([, , value = ""]) => value),
    ...`${url.pathname}${url.search}`.split(/[/?&=]/),
  ];
  return [url.password || url.username, ...named, ...possible.filter((part) => part.length >= SHORTEST_SECRET)]
    .filter((part) => part !== "")
    .flatMap((part) => [part, decoded(part), encodeURIComponent(decoded(part))])
    .sort((a, b) => b.length - a.length);
}

/** The text without any URL's private part, nor any key of this one. A short key is hidden only as a whole word. */
export function hideSecrets(text: string, url: URL): string {
  return secretsIn(url).reduce((rest, secret) => {
    const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const pattern = secret.length < SHORTEST_SECRET ? `(?<!\\w)${literal}(?!\\w)` : literal;
    return rest.replace(new RegExp(pattern, "gi"), "…");
  }, hideUrls(text));
}

/** The text with each URL in it cut down to its public part. */
export function hideUrls(text: string): string {
  return text.replace(/\b(?:http|ws)s?:\/\/[^\s"']*[^\s"'.,:]/gi, (url) =>
    URL.canParse(url) ? `${new URL(url).protocol}//${publicHost(new URL(url))}/…` : "…",
  );
}
