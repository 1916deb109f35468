import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {refreshAll, useResource} from '../api/resource';
import type {CourseCreators, Tokens} from '../api/types';
import {ActionButton, ConfirmButton, Field, Form, TextField} from '../components/controls';
import {when} from '../components/format';
import {Heading, Pending, Person, Section} from '../components/layout';
import {Table} from '../components/table';
import {route} from '../state/router';
import {useMe} from '../state/session';

function Password({hasOne}: {hasOne: boolean}): JSX.Element {
  const [current, setCurrent] = useState('');
  const [password, setPassword] = useState('');
  const [isChanged, setChanged] = useState(false);
  const change = async (): Promise<void> => {
    setChanged(false);
    await api('me/password', {method: 'PUT', body: {current, password}});
    setChanged(true);
    setCurrent('');
    setPassword('');
    refreshAll();
  };
  return (
    <Section title="Password">
      <Form action={change}>
        <div class="controls">
          {hasOne && (
            <Field label="Current password">
              <input
                type="password"
                autocomplete="current-password"
                required
                value={current}
                onInput={(event) => setCurrent(event.currentTarget.value)}
              />
            </Field>
          )}
          <Field label="New password, of at least 10 characters">
            <input
              type="password"
              autocomplete="new-password"
              minLength={10}
              required
              value={password}
              onInput={(event) => setPassword(event.currentTarget.value)}
            />
          </Field>
          <button class="secondary">Change the password</button>
        </div>
        <p role="status">{isChanged && 'It is changed, and your other browsers are signed out.'}</p>
      </Form>
    </Section>
  );
}

function OwnTokens({tokens}: Tokens): JSX.Element {
  const [label, setLabel] = useState('');
  const [made, setMade] = useState('');
  const make = async (): Promise<void> => {
    setMade((await api<{token: string}>('me/tokens', {method: 'POST', body: {label}})).token);
    setLabel('');
    refreshAll();
  };
  const revoke = (id: number) => (): Promise<void> => api(route(['me', 'tokens', id]), {method: 'DELETE'}).then(refreshAll);
  return (
    <Section title="Tokens">
      <p class="faint">
        A token lets a program, such as <code>grader</code> in a terminal, act as you.
      </p>
      <Table
        label="Your tokens"
        rows={tokens}
        keyOf={({id}) => id}
        empty="You have none."
        columns={[
          {title: 'For', cell: (token) => token.label},
          {title: 'Made', cell: ({time}) => when(time)},
          {
            title: 'Removal',
            cell: ({id}) => (
              <ConfirmButton action={revoke(id)} question="It stops working at once.">
                Revoke
              </ConfirmButton>
            ),
          },
        ]}
      />
      <Form action={make}>
        <div class="controls">
          <TextField label="What a new token is for" required value={label} onInput={setLabel} />
          <button class="secondary">Make a token</button>
        </div>
      </Form>
      {made && (
        <p role="status">
          Copy it now, since it is shown only once: <code class="prose">{made}</code>
        </p>
      )}
    </Section>
  );
}

function Creators(): JSX.Element {
  const list = useResource<CourseCreators>('course-creators');
  const [name, setName] = useState('');
  const [allowed, setAllowed] = useState<{name: string; link: string | null}>();
  const allow = async (): Promise<void> => {
    setAllowed(await api(route(['course-creators', name.trim()]), {method: 'PUT'}));
    setName('');
    refreshAll();
  };
  const forbid = (user: string) => (): Promise<void> =>
    api(route(['course-creators', user]), {method: 'DELETE'}).then(refreshAll);
  return (
    <Section title="Who may create courses">
      <p class="faint">
        The set-up scripts of their courses run on this daemon's network, so allow only those whom you trust with that.
      </p>
      <Table
        label="Who may create courses"
        rows={list.data?.users ?? []}
        columns={[
          {title: 'Name', cell: (user) => <Person id={user.name} name={user.full_name} />},
          {
            title: 'Right',
            cell: (user) => (user.staff ? 'administrator' : <ActionButton action={forbid(user.name)}>Take it back</ActionButton>),
          },
        ]}
      />
      <Form action={allow}>
        <div class="controls">
          <TextField label="A teacher's name for signing in" required value={name} onInput={setName} />
          <button class="secondary">Allow them</button>
        </div>
      </Form>
      {allowed?.link && (
        <p role="status">
          Send {allowed.name} this link, at which they choose a password: <code class="prose">{allowed.link}</code>
        </p>
      )}
    </Section>
  );
}

export function AccountView(): JSX.Element {
  const me = useMe();
  const own = useResource<Tokens>('me/tokens');
  if (!own.data) return <Pending page of={[own]} />;
  return (
    <>
      <Heading title="Your account">You sign in as {me.name}.</Heading>
      <Password hasOne={own.data.has_password} />
      <OwnTokens {...own.data} />
      {me.staff && <Creators />}
    </>
  );
}
