import type {Place} from '../api/types';
import {toBase64} from '../state/base64';
import {useDraft} from '../state/drafts';
import {problemLink} from '../state/router';
import type {Work} from './work';

const KEY_LIFETIME_MS = 600_000;

/** The same work gets the same key for a while, so that a second click, or a retry after a lost reply, is no second attempt. */
export function useSubmitKey(place: Place): {keyFor: (work: Work) => string; forget: () => void} {
  const [, setSent, latest] = useDraft<{key: string; work: string; time: number}>(`sent ${problemLink(place)}`);
  const keyFor = (work: Work): string => {
    const sent = latest();
    if (sent?.work === JSON.stringify(work) && Date.now() - sent.time < KEY_LIFETIME_MS) return sent.key;
    const key = toBase64(crypto.getRandomValues(new Uint8Array(18)));
    setSent({key, work: JSON.stringify(work), time: Date.now()});
    return key;
  };
  return {keyFor, forget: () => setSent(undefined)};
}
