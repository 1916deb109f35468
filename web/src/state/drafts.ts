// Typed work is saved in the browser at every change. It is encrypted with a key that the daemon gives only to its user.
import {xchacha20poly1305} from '@noble/ciphers/chacha';
import {bytesToUtf8, hexToBytes, utf8ToBytes} from '@noble/ciphers/utils';

import {fromBase64, toBase64} from './base64';
import {Observable, useObservable} from './observable';
import {useMe} from './session';

const NONCE_BYTES = 24;
const drafts = new Map<string, Observable<unknown>>();
const slotsInMemory = new Set<string>();
/** Whether some draft is only in memory, because the browser's storage is full or turned off. */
export const hasUnsavedDrafts = new Observable(false);

const slotOf = (key: string, name: string): string => `draft-1 ${key.slice(0, 8)} ${name}`;

function load(key: string, slot: string): unknown {
  try {
    const bytes = fromBase64(localStorage.getItem(slot) ?? '');
    return JSON.parse(
      bytesToUtf8(xchacha20poly1305(hexToBytes(key), bytes.slice(0, NONCE_BYTES)).decrypt(bytes.slice(NONCE_BYTES))),
    );
  } catch {
    return undefined;
  }
}

function save(key: string, slot: string, value: unknown): void {
  try {
    if (value === undefined) {
      localStorage.removeItem(slot);
    } else {
      const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const sealed = xchacha20poly1305(hexToBytes(key), nonce).encrypt(utf8ToBytes(JSON.stringify(value)));
      localStorage.setItem(slot, toBase64(nonce) + toBase64(sealed));
    }
    slotsInMemory.delete(slot);
  } catch {
    slotsInMemory.add(slot);
  }
  hasUnsavedDrafts.set(slotsInMemory.size > 0);
}

function draftIn(key: string, slot: string): Observable<unknown> {
  const known = drafts.get(slot);
  if (known) return known;
  const draft = new Observable(load(key, slot));
  drafts.set(slot, draft);
  // Otherwise a tab that was left open would write its old text over the newer.
  addEventListener('storage', (event) => event.key === slot && draft.set(load(key, slot)));
  return draft;
}

addEventListener('beforeunload', (event) => hasUnsavedDrafts.value && event.preventDefault());

/** `latest` is for code that has waited, during which the user may have typed on. */
export type Draft<T> = [value: T | undefined, set: (value: T | undefined) => void, latest: () => T | undefined];

/** The user's draft of that name. Setting it to undefined removes it. */
export function useDraft<T>(name: string): Draft<T> {
  const key = useMe().draft_key;
  const slot = slotOf(key, name);
  const draft = draftIn(key, slot);
  return [
    useObservable(draft) as T | undefined,
    (value) => {
      save(key, slot, value);
      draft.set(value);
    },
    () => draft.value as T | undefined,
  ];
}
