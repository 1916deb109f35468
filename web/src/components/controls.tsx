import type {ComponentChildren, JSX} from 'preact';
import {useRef, useState} from 'preact/hooks';

import {messageOf} from '../api/client';
import type {Children} from './layout';

export interface Acting {
  /** Does nothing while an earlier one is under way. */
  perform: (work: () => Promise<unknown>) => void;
  isBusy: boolean;
  failure: JSX.Element | false;
}

/** For what a user sets off. Its failure is shown beside the control, so that nothing typed is lost. */
export function useAction(): Acting {
  const underWay = useRef(false);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState('');
  const perform = (work: () => Promise<unknown>): void => {
    if (underWay.current) return;
    setBusy(underWay.current = true);
    setError('');
    work().catch((failure) => setError(messageOf(failure))).finally(() => setBusy(underWay.current = false));
  };
  return {perform, isBusy, failure: error !== '' && <p class="danger lines" role="alert">{error}</p>};
}

export function Form({action, children}: Children & {action: (submitter: HTMLElement | null) => Promise<unknown>}): JSX.Element {
  const {perform, failure} = useAction();
  return <form onSubmit={(event) => { event.preventDefault(); perform(() => action(event.submitter)); }}>{children}{failure}</form>;
}

export function ActionButton({action, children, ...attributes}: JSX.IntrinsicElements['button'] & {action: () => Promise<unknown>}): JSX.Element {
  const {perform, failure} = useAction();
  return <><button type="button" {...attributes} onClick={() => perform(action)}>{children}</button>{failure}</>;
}

export const Field = ({label, children}: Children & {label: ComponentChildren}): JSX.Element => <label class="field"><span>{label}</span>{children}</label>;

/** `options` has each value with its text. */
export function Choice({label, value, options, onChange}: {label: string; value: string; options: [string, string][]; onChange: (value: string) => void}): JSX.Element {
  return <Field label={label}>
    <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>{options.map(([each, text]) => <option value={each}>{text}</option>)}</select>
  </Field>;
}
