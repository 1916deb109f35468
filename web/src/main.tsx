import {type JSX, render} from 'preact';
import {useEffect, useErrorBoundary, useLayoutEffect, useRef, useState} from 'preact/hooks';

import {messageOf} from './api/client';
import {troubles, useResource} from './api/resource';
import type {Me} from './api/types';
import {type Children, Heading} from './components/layout';
import {unfoldForPrinting} from './components/printing';
import {homeOf, viewAt} from './routes';
import {hasUnsavedDrafts} from './state/drafts';
import {useObservable} from './state/observable';
import {address, link} from './state/router';
import {identify, MeContext, signOut, user, viewAsStudent, viewsAsStudent} from './state/session';
import {InvitationView, SignInView} from './views/sign_in';

const HEARTBEAT_MS = 20_000;

function Navigation({me, asStudent}: {me: Me; asStudent: boolean}): JSX.Element {
  const {parts} = useObservable(address);
  // Some views ask seldom, and this notices for them that the daemon or the session has gone.
  useResource('session', HEARTBEAT_MS, 8000);
  const views = [
    ...(homeOf(me) === 'courses' ? ['Courses'] : []),
    'Problems',
    'Submissions',
    ...(me.staff && !asStudent ? ['Standings', 'Queue'] : []),
  ];
  const switchView = (): void => {
    if (!asStudent && !['courses', 'problems', 'submissions', undefined].includes(parts[0])) {
      location.hash = link(
        ['gradebook', 'marking', 'analysis', 'changes'].includes(parts[0] ?? '')
          ? ['courses', ...parts.slice(1, 3)]
          : parts[0] === 'edit'
            ? ['courses', ...parts.slice(1, 2)]
            : [],
      );
    }
    viewAsStudent(!asStudent);
  };
  return (
    <nav aria-label="Main" class="screen">
      <b>grader</b>
      {views.map((view) => (
        <a href={link([view.toLowerCase()])} aria-current={view.toLowerCase() === (parts[0] ?? homeOf(me)) ? 'page' : undefined}>
          {view}
        </a>
      ))}
      <span class="account">
        {(me.staff || me.teaches) && (
          <button class={asStudent ? 'tag' : undefined} onClick={switchView}>
            {asStudent ? 'Leave the student view' : 'View as a student'}
          </button>
        )}
        <a class="person" href={link(['account'])} title="Your password and tokens">
          {me.full_name || me.name}
        </a>
        <button onClick={signOut}>Sign out</button>
      </span>
    </nav>
  );
}

function Notices({startFailure}: {startFailure: string}): JSX.Element {
  const [trouble] = useObservable(troubles).values();
  const isUnsaved = useObservable(hasUnsavedDrafts);
  return (
    <div class="notices" role="alert">
      {trouble && (
        <p>
          This page is out of date since {trouble.since.toLocaleTimeString()}: {trouble.cause}. It keeps trying, and what you type
          is kept.
        </p>
      )}
      {startFailure && <p>{startFailure}. This page keeps trying.</p>}
      {isUnsaved && (
        <p>
          This browser's storage is full or turned off. Your latest changes last only while this tab is open, so submit or copy
          them.
        </p>
      )}
    </div>
  );
}

/** Made anew for each address, scrolled to its top, and with the focus unless its view has placed that. */
function Page({children}: Children): JSX.Element {
  const main = useRef<HTMLElement>(null);
  const [error] = useErrorBoundary();
  useLayoutEffect(() => {
    if (!main.current?.contains(document.activeElement)) main.current?.focus({preventScroll: true});
    scrollTo(0, 0);
  }, []);
  return (
    <main ref={main} tabIndex={-1}>
      {error ? <Heading title="This view failed">{messageOf(error)}. Reloading may help.</Heading> : children}
    </main>
  );
}

/** Returns why the user is not known yet. */
function useStart(): string {
  const [failure, setFailure] = useState('');
  useEffect(() => {
    const ask = (): void =>
      void identify().then(
        () => setFailure(''),
        (error) => {
          setFailure(messageOf(error));
          setTimeout(ask, 3000);
        },
      );
    ask();
  }, []);
  return failure;
}

function App(): JSX.Element {
  const startFailure = useStart();
  const me = useObservable(user);
  const asStudent = useObservable(viewsAsStudent);
  const at = useObservable(address);
  const [view, id = ''] = at.parts;
  const content =
    view === 'invitation' ? (
      <InvitationView invitation={id} />
    ) : me ? (
      <MeContext.Provider value={{...me, staff: me.staff && !asStudent}}>{viewAt(at, me)}</MeContext.Provider>
    ) : (
      me === null && <SignInView />
    );
  // Nothing that was shown to one user stays for the next. Marking keeps its list from one student to another.
  // The sign-in form is the same at every address, and keeps what is typed while signing out changes that.
  const key =
    me || view === 'invitation'
      ? JSON.stringify([me?.name, asStudent, at.parts.slice(0, view === 'marking' ? 3 : undefined)])
      : 'sign-in';
  return (
    <>
      {me && <Navigation key={me.name} me={me} asStudent={asStudent} />}
      <Notices startFailure={startFailure} />
      <Page key={key}>{content}</Page>
    </>
  );
}

unfoldForPrinting();
render(<App />, document.body.appendChild(document.createElement('div')));
