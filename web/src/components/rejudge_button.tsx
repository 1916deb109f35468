import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api, ApiError} from '../api/client';
import type {Place} from '../api/types';
import {link, placeOf, route} from '../state/router';
import {ActionButton} from './controls';

/** Another's open rejudge is replaced only after a second click. */
export function RejudgeButton({place}: {place: Place}): JSX.Element {
  const [replaces, setReplaces] = useState(false);
  const start = async (): Promise<void> => {
    try {
      const {id} = await api<{id: number}>(route(['rejudges'], {...placeOf(place), replace: String(replaces)}), {method: 'POST'});
      location.hash = link(['queue', id]);
    } catch (error) {
      setReplaces(error instanceof ApiError && error.status === 409);
      throw error;
    }
  };
  return <ActionButton action={start}>{replaces ? 'Replace the open rejudge' : 'Rejudge'}</ActionButton>;
}
