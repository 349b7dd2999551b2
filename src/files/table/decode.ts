import { Buffer, isUtf8 } from "node:buffer";
import { FileProblem } from "../problem.js";

const SAVE_AS_UTF8 = 'Save it as "CSV UTF-8" or as .xlsx.';
const BINARY_CONTROL = /[^\P{Cc}\t\n\r\f]/u;
// Western words hardly ever have four accented letters in a row; Cyrillic, Greek and CJK code pages always do.
const OTHER_CODE_PAGE = /[\x80-\x9f\xa1-\xff]{4}/;

/** Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const text = decodeByMark(buffer) ?? decodeByContent(buffer);
  if (text.includes("\0")) throw notText();
  // DOS programs end a file with Ctrl-Z on a line of its own.
  return text.endsWith("\n\x1a") ? text.slice(0, -1) : text;
}

function decodeByMark(buffer: Buffer): string | undefined {
  const mark = buffer.toString("hex", 0, 2);
  if (mark === "fffe") return decodeUtf16(buffer, "utf-16le");
  if (mark === "feff") return decodeUtf16(buffer, "utf-16be");
  return undefined;
}

function decodeByContent(buffer: Buffer): string {
  if (buffer.includes(0)) {
    // Without a mark, the zero halves of ASCII characters show the byte order.
    const zerosAt = (parity: number): number =>
      buffer.subarray(0, 4096).filter((byte, index) => byte === 0 && index % 2 === parity).length;
    const text = decodeUtf16(buffer, zerosAt(1) > zerosAt(0) ? "utf-16le" : "utf-16be");
    if (BINARY_CONTROL.test(text) || !/[\n\r]|^[ -~]+$/.test(text)) throw notText();
    return text;
  }
  return isUtf8(buffer) ? new TextDecoder().decode(buffer) : decodeWindows1252(buffer);
}

function decodeUtf16(buffer: Buffer, encoding: "utf-16le" | "utf-16be"): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(buffer);
  } catch {
    throw notText();
  }
}

/** Goes line by line, because a list pasted together from two sources may be UTF-8 in part. */
function decodeWindows1252(buffer: Buffer): string {
  const decoder = new TextDecoder("windows-1252");
  let line = 0;
  return buffer.toString("latin1").replace(/[^\r\n]*(?:\r\n?|\n|$)/g, (raw) => {
    line++;
    if (!/[\x80-\xff]/.test(raw)) return raw;
    const bytes = Buffer.from(raw, "latin1");
    if (isUtf8(bytes)) return bytes.toString("utf8").replace(/^\ufeff/, "");
    // Unless it streams, Node 20 decodes this encoding as Latin-1, which lacks €, Š and curly quotes.
    const text = decoder.decode(bytes, { stream: true });
    if (BINARY_CONTROL.test(text) || OTHER_CODE_PAGE.test(raw)) {
      throw new FileProblem(`the file is not text in UTF-8, UTF-16 or Windows-1252. ${SAVE_AS_UTF8}`, line);
    }
    return text;
  });
}

function notText(): FileProblem {
  return new FileProblem(`the file is binary, holds a NUL character or is damaged UTF-16. ${SAVE_AS_UTF8}`);
}
