export function download(blob: Blob, name: string): void {
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  anchor.click();
  setTimeout(() => {
    URL.revokeObjectURL(anchor.href);
  }, 60_000);
}
