/** Has the browser save the file at an address. */
export function download(address: string, name: string) {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

const KEPT_MS = 60_000;

export function downloadBlob(blob: Blob, name: string) {
  const address = URL.createObjectURL(blob);
  download(address, name);
  setTimeout(() => URL.revokeObjectURL(address), KEPT_MS);
}
