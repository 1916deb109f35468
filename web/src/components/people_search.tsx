import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {Field} from './controls';

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

/** A search box, and the test of whether an id or a name matches it. */
export function usePeopleSearch(): [JSX.Element, (id: string, name: string) => boolean] {
  const [text, setText] = useState('');
  return [
    <Field label="Part of a name or id">
      <input type="search" value={text} onInput={(event) => setText(event.currentTarget.value)} />
    </Field>,
    (id, name) => folded(`${id}\n${name}`).includes(folded(text.trim())),
  ];
}
