/** A reader's edit, kept in their browser under the page's address. */

export function draft(id: string) {
  const key = `least-surprise:${location.pathname.replace(/index\.html$/, "")}:${id}`;
  return {
    read: () => ifAllowed(() => localStorage.getItem(key)) ?? null,
    keep: (text: string) => ifAllowed(() => localStorage.setItem(key, text)),
    forget: () => ifAllowed(() => localStorage.removeItem(key)),
  };
}

/** Where storage is switched off or full, code still runs. */
function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
