import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./icon.js";

export function Caution({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="caution">
      <Icon kind="caution" />
      <div>
        <h2>{title}</h2>
        {children}
      </div>
    </div>
  );
}
