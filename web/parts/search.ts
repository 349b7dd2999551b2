/** Text as a search compares it: without its case and its accents. */
export function searchKey(text: string): string {
  return text.trim().normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
