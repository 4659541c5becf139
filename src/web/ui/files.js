/** @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  // Some browsers read the file only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {File} file Goes to a phone's own sharing sheet where there is one. */
export async function share(file) {
  const hasSheet = matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [file] });
  if (!hasSheet) return download(file);
  // The sheet opens only soon after a tap, and the file may have been slow to come.
  await navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || download(file));
}
