// Small settings of the browser, which are no secret. Where storage is turned off they last until a reload.
const unsaved = new Map<string, string>();

export function preference(name: string): string | null {
  try {
    return unsaved.get(name) ?? localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function setPreference(name: string, value: string): void {
  try {
    localStorage.setItem(name, value);
  } catch {
    unsaved.set(name, value);
  }
}
