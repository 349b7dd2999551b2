import type { JSX } from "preact";
import { useAnswer } from "../../parts/answer.js";
import { Fault } from "../../parts/fault.js";
import type { Made } from "../worker/draws.js";
import { SaveButton } from "./save.js";

/** The standard's margin, in modules. */
const QUIET_ZONE = 4;
const PIXELS_A_MODULE = 8;

async function codeOf(url: string): Promise<{ side: number; path: string; picture: () => Promise<Blob> }> {
  const [{ generate }, { toSvgPath }] = await Promise.all([import("lean-qr"), import("lean-qr/extras/svg")]);
  const code = generate(url);
  const [side, path] = [code.size + 2 * QUIET_ZONE, toSvgPath(code)];
  function picture(): Promise<Blob> {
    const canvas = new OffscreenCanvas(side * PIXELS_A_MODULE, side * PIXELS_A_MODULE);
    const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.scale(PIXELS_A_MODULE, PIXELS_A_MODULE);
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, side, side);
    pen.translate(QUIET_ZONE, QUIET_ZONE);
    pen.fillStyle = "#000";
    pen.fill(new Path2D(path));
    return canvas.convertToBlob();
  }
  return { side, path, picture };
}

/** Dark on light in either theme, since not every camera reads the inverse. */
export function QrCode({ made }: { made: Made }): JSX.Element {
  const { value, error } = useAnswer(() => codeOf(made.url), [made]);
  if (value === undefined) return <Fault text={error && "The QR code could not be made. The link works without it."} />;
  const { side, path, picture } = value;
  return (
    <div class="qr" style={{ "--side": side }}>
      <svg
        role="img"
        aria-label="The link as a QR code"
        viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}
        shape-rendering="crispEdges"
      >
        <path d={path} />
      </svg>
      <SaveButton label="Save the QR code" summary={made} ending=".png" make={picture} />
    </div>
  );
}
