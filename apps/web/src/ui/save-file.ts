/** The browser reads the address after the click returns. */
const RELEASE_AFTER_MS = 60_000;

/** A plain link could not carry the key, so files are fetched and then handed to the browser. */
export function saveFile(content: Blob, name: string): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_AFTER_MS);
}
