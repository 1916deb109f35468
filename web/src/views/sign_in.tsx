import type {JSX} from 'preact';
import {useEffect, useLayoutEffect, useRef, useState} from 'preact/hooks';

import {api, type ApiError} from '../api/client';
import {type Resource, useResource} from '../api/resource';
import {Field, Form} from '../components/controls';
import {Heading, Pending, Section} from '../components/layout';
import {useObservable} from '../state/observable';
import {route} from '../state/router';
import {hasExpired, signIn} from '../state/session';

const typedIn = (id: string): string => (document.getElementById(id) as HTMLInputElement).value;
const Submit = ({label}: {label: string}): JSX.Element => (
  <div class="controls">
    <button class="primary">{label}</button>
  </div>
);

/** The address stays, so that its view comes back afterwards. */
export function SignInView(): JSX.Element {
  const openid = useResource<{openid: string | null}>('sign-in').data?.openid;
  const name = useRef<HTMLInputElement>(null);
  // When a session ends under someone who is typing code, their keys must not land here.
  useLayoutEffect(() => {
    if (!hasExpired.value) name.current?.focus();
  }, []);
  return (
    <div class="narrow">
      <Heading title="Sign in" />
      {useObservable(hasExpired) && (
        <p role="alert">Your session has ended. Sign in to go on where you were; what you typed is kept.</p>
      )}
      <section>
        {openid && (
          <p>
            <a class="secondary" href={route(['openid', 'login'], {page: location.hash.slice(2)})}>
              Sign in with {openid}
            </a>
          </p>
        )}
        <Form action={() => signIn('sign-in', {body: {name: typedIn('name'), password: typedIn('password')}})}>
          <Field label="Name">
            <input id="name" ref={name} autocomplete="username" autocapitalize="off" required />
          </Field>
          <Field label="Password">
            <input id="password" type="password" autocomplete="current-password" required />
          </Field>
          <Submit label="Sign in" />
        </Form>
        <p class="faint">No password, or forgotten it? Ask your teacher for an invitation link.</p>
      </section>
      <Section title="Or with a token">
        <Form action={() => signIn('session', {token: typedIn('token').trim()})}>
          <Field label="Token">
            <input id="token" type="password" autocomplete="off" required />
          </Field>
          <Submit label="Use the token" />
        </Form>
      </Section>
    </div>
  );
}

export function InvitationView({invitation}: {invitation: string}): JSX.Element {
  const [invited, setInvited] = useState<Resource<{name: string}>>({});
  useEffect(() => {
    api<{name: string}>('invitation', {method: 'POST', body: {invitation}, isAnonymous: true}).then(
      (data) => setInvited({data}),
      (error: ApiError) => setInvited({error}),
    );
  }, [invitation]);
  if (!invited.data)
    return (
      <div class="narrow">
        <Heading title="Invitation" trail={[['Sign in', '#/']]} />
        <Pending of={[invited]} />
      </div>
    );
  const isFirst = invited.data.name === '';
  const save = async (): Promise<void> => {
    await signIn('password', {body: {invitation, name: typedIn('name'), password: typedIn('password')}});
    location.replace(isFirst ? '#/new-course' : '#/');
  };
  return (
    <div class="narrow">
      <Heading title={isFirst ? 'Become the administrator' : 'Choose a password'} />
      <section>
        <Form action={save}>
          <Field label="Your name for signing in">
            <input id="name" autocomplete="username" required readOnly={!isFirst} defaultValue={invited.data.name} />
          </Field>
          <Field label="A password of at least 10 characters">
            <input id="password" type="password" autocomplete="new-password" minLength={10} required />
          </Field>
          <Submit label="Save and sign in" />
        </Form>
      </section>
    </div>
  );
}
