import { publicHost } from "../src/chain/urls.js";

/** Without the parts that may be somebody's API key. */
export function hostOf(url = ""): string {
  return URL.canParse(url) ? publicHost(new URL(url)) : "";
}

/** In full, since a link is no secret, and its last two labels may be those of a host that anybody can use. */
export function linksHostOf(url = ""): string {
  return URL.canParse(url) ? new URL(url).host : "";
}
