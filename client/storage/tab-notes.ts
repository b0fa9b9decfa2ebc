/** Short texts that outlast a reload of this tab. Where `sessionStorage` is blocked, they last until then. */

const unsaved = new Map<string, string>();

/** An empty text if there is none. */
export function readTabNote(key: string): string {
  try {
    return unsaved.get(key) ?? sessionStorage.getItem(`tavolo:${key}`) ?? '';
  } catch {
    return '';
  }
}

/** An empty text removes the note. Returns whether the change will outlast a reload. */
export function writeTabNote(key: string, text: string): boolean {
  try {
    if (text) sessionStorage.setItem(`tavolo:${key}`, text);
    else sessionStorage.removeItem(`tavolo:${key}`);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}
