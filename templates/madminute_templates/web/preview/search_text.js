/**
 * Removes case, accents, spaces and punctuation, so that "spas12" matches "SPAS-12".
 * @param {string} text
 */
export function normalizeSearchText(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}
