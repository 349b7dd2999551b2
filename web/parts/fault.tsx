import type { JSX } from "preact";

export function Fault({ text }: { text: string | undefined }): JSX.Element | null {
  return text === undefined ? null : (
    <p class="fault" role="alert">
      {text}
    </p>
  );
}
