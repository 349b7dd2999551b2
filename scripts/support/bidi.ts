// Playwright's BiDi driver is written for a later Firefox than 153, and has no options for this, so it takes its internals.
import type { Browser } from "playwright-core";

interface Driver {
  _bidiPages: Map<string, { shouldToggleStyleSheetToSyncAnimations: () => boolean }>;
  _browserSession: { send: (method: string, params: object) => Promise<object> };
  _connection: {
    _transport: { onmessage: (message: { method?: string; params?: { url?: string; download?: string } }) => void };
  };
}

export function adaptBidi(browser: Browser): void {
  const driver = (browser as unknown as { _connection: { toImpl(of: Browser): Driver } })._connection.toImpl(browser);
  const [session, transport] = [driver._browserSession, driver._connection._transport];
  const [send, receive] = [session.send.bind(session), transport.onmessage];
  session.send = (method, params) => {
    // It is sent for every new context, and Firefox does not know it.
    if (method === "emulation.setMediaFeaturesOverride") return Promise.resolve({});
    // A window takes more to build than our page does. A second page needs one, or it would hide the first.
    const fitsTab =
      method === "browsingContext.create" && browser.contexts().every((each) => each.pages().length === 0);
    return send(method, fitsTab ? { ...params, type: "tab" } : params);
  };
  transport.onmessage = (message) => {
    // Playwright ignores a download without an id, and Firefox gives none. Each blob has a URL of its own.
    if (message.params && message.method?.startsWith("browsingContext.download"))
      message.params.download ??= message.params.url;
    receive(message);
    // Before a screenshot it would add a style sheet, which the page's policy forbids and the tests take for a fault.
    for (const page of driver._bidiPages.values()) page.shouldToggleStyleSheetToSyncAnimations = () => false;
  };
}
