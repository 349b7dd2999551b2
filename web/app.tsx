import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isDrawLink, NEW_DRAW } from "./draws/address.js";
import { Frame } from "./parts/frame.js";
import { Check } from "./views/check.js";
import { LazyDraws } from "./views/draws.js";

export function App(): JSX.Element {
  const [{ hash, visit }, setPlace] = useState({ hash: location.hash, visit: 0 });
  useLayoutEffect(() => {
    // Unlike hashchange, it also comes for a link that is followed a second time.
    addEventListener("popstate", () => {
      setPlace((before) => ({ hash: location.hash, visit: before.visit + 1 }));
    });
  }, []);

  if (hash === NEW_DRAW)
    return (
      // It has no key, so Back from the new link finds the form as it was.
      <Frame link={<a href="./">Check a draw</a>}>
        <LazyDraws task={{ visit }} />
      </Frame>
    );
  if (!isDrawLink(hash)) return <Check key={visit} />;
  return (
    <Frame key={visit} link={<a href={NEW_DRAW}>Make a draw</a>}>
      <LazyDraws task={{ hash }} />
    </Frame>
  );
}
