import type {ComponentChildren, JSX} from 'preact';
import {useEffect, useRef, useState} from 'preact/hooks';

import {answers, ApiError, messageOf} from '../api/client';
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
  const [error, setError] = useState<unknown>();
  const isOutage = error instanceof ApiError && error.isTransient;
  useEffect(
    () =>
      isOutage ? answers.subscribe(() => setError('That did not get through. The grader is back, so try again.')) : undefined,
    [isOutage],
  );
  const perform = (work: () => Promise<unknown>): void => {
    if (underWay.current) return;
    setBusy((underWay.current = true));
    setError(undefined);
    work()
      .catch(setError)
      .finally(() => setBusy((underWay.current = false)));
  };
  return {
    perform,
    isBusy,
    failure: error !== undefined && (
      <p class="danger lines" role="alert">
        {messageOf(error)}
      </p>
    ),
  };
}

export function Form({action, children}: Children & {action: (submitter: HTMLElement | null) => Promise<unknown>}): JSX.Element {
  const {perform, failure} = useAction();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        perform(() => action(event.submitter));
      }}
    >
      {children}
      {failure}
    </form>
  );
}

export function ActionButton({
  action,
  children,
  ...attributes
}: JSX.IntrinsicElements['button'] & {action: () => Promise<unknown>}): JSX.Element {
  const {perform, failure} = useAction();
  return (
    <>
      <button type="button" {...attributes} onClick={() => perform(action)}>
        {children}
      </button>
      {failure}
    </>
  );
}

/** It acts only after a second click, beside what that will do. */
export function ConfirmButton({
  action,
  question,
  children,
}: Children & {action: () => Promise<unknown>; question: string}): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking)
    return (
      <button type="button" onClick={() => setAsking(true)}>
        {children}
      </button>
    );
  return (
    <span role="status">
      {question} <ActionButton action={action}>Go ahead</ActionButton> ·{' '}
      <button type="button" onClick={() => setAsking(false)}>
        Cancel
      </button>
    </span>
  );
}

export const Field = ({label, children}: Children & {label: ComponentChildren}): JSX.Element => (
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

export interface Typing {
  label: string;
  value: string;
  onInput: (value: string) => void;
}

export const TextField = ({
  label,
  value,
  onInput,
  ...attributes
}: Typing & {class?: string; list?: string; type?: string; required?: boolean}): JSX.Element => (
  <Field label={label}>
    <input {...attributes} value={value} onInput={(event) => onInput(event.currentTarget.value)} />
  </Field>
);

/** `options` has each value with its text. */
export function Choice({
  label,
  value,
  options,
  onChange,
}: {
  label: string;
  value: string;
  options: [string, string][];
  onChange: (value: string) => void;
}): JSX.Element {
  return (
    <Field label={label}>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([each, text]) => (
          <option value={each}>{text}</option>
        ))}
      </select>
    </Field>
  );
}
