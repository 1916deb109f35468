import {createContext} from 'preact';
import {useContext} from 'preact/hooks';

import {api, ApiError, caller, refusals, type Request} from '../api/client';
import type {Me} from '../api/types';
import {Observable} from './observable';

/** Undefined until it is known, and null while nobody is signed in. */
export const user = new Observable<Me | null | undefined>(undefined);
/** Whether the session ended by itself under an open page. */
export const hasExpired = new Observable(false);
export const viewsAsStudent = new Observable(false);

export const MeContext = createContext(undefined as unknown as Me);
export const useMe = (): Me => useContext(MeContext);

const STUDENT_VIEW = 'views-as-student';
const otherTabs = new BroadcastChannel('session');
/** Counts changes, so that a late reply cannot bring an earlier user back. */
let changes = 0;

function become(me: Me | null): void {
  ++changes;
  caller.name = me?.name ?? null;
  caller.asStudent = me !== null && window.name === `${STUDENT_VIEW} ${me.name}`;
  viewsAsStudent.set(caller.asStudent);
  if (me) hasExpired.set(false);
  user.set(me);
}

/** Asks whose cookie the browser has now. Throws if the daemon cannot say. */
export async function identify(): Promise<void> {
  const before = changes;
  if (document.cookie.includes('grader_signed_out=1')) become(null);
  try {
    const me = await api<Me>('me', {isAnonymous: true});
    if (changes === before) become(me);
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 401) throw error;
    if (changes !== before) return;
    if (user.value) hasExpired.set(true);
    become(null);
  }
}

const identifyOrLeave = (): void => void identify().catch(() => user.value && become(null));

export async function signIn(path: string, request: Request): Promise<void> {
  become(await api<Me>(path, {...request, method: 'POST', isAnonymous: true}));
  otherTabs.postMessage('signed in');
}

/** Takes effect at once. The daemon ends the session at the first request that carries this cookie. */
export function signOut(): void {
  document.cookie = 'grader_signed_out=1; Path=/; Max-Age=34560000; SameSite=Strict';
  become(null);
  otherTabs.postMessage('signed out');
  location.hash = '#/';
  identifyOrLeave();
}

/** It holds for this tab, also after a reload. */
export function viewAsStudent(is: boolean): void {
  window.name = is ? `${STUDENT_VIEW} ${caller.name}` : '';
  become(user.value ?? null);
}

otherTabs.onmessage = ({data}) => (data === 'signed out' ? become(null) : identifyOrLeave());
refusals.subscribe(identifyOrLeave);
addEventListener('pageshow', (event) => event.persisted && identifyOrLeave());
