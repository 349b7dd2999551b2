import type { ComponentChildren, JSX } from "preact";

export function Frame({ link, children }: { link: JSX.Element; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <header class="masthead">
        <a class="brand" href="./">
          <img src="icon.svg" alt="" width="28" height="28" />
          drawproof
        </a>
        {link}
      </header>
      <main>{children}</main>
      <footer>
        Everything is checked in your browser. Whoever hosts this page could have changed it, so for a dispute use a
        copy that you trust.
      </footer>
    </>
  );
}
