// Keeps replies fresh. Hidden tabs ask for nothing, and a wait polls ever more slowly, so that open pages cost little.
import {useEffect, useState} from 'preact/hooks';

import {Observable} from '../state/observable';
import {api, ApiError} from './client';

export interface Resource<T> {
  data?: T;
  /** A refusal. A passing failure keeps the data, and is among `troubles` instead. */
  error?: ApiError;
}

export interface Trouble {
  cause: string;
  /** When the data was last known to be right. */
  since: Date;
}

/** Milliseconds until the next request, given the latest reply and the time since the first. */
export type Pace<T> = number | ((data: T, elapsedMs: number) => number);

export const troubles = new Observable(new Map<symbol, Trouble>());
const refreshes = new Observable(0);
const RETRY_MS = 3000;

export const refreshAll = (): void => refreshes.set(refreshes.value + 1);
document.addEventListener('visibilitychange', () => document.hidden || refreshAll());

export const whileWaiting = (elapsedMs: number): number => Math.min(Math.max(elapsedMs / 4, 200), 10_000);

function report(id: symbol, trouble?: Trouble): void {
  if (!trouble && !troubles.value.has(id)) return;
  const all = new Map(troubles.value);
  if (trouble) all.set(id, trouble);
  else all.delete(id);
  troubles.set(all);
}

function poll<T>(path: string, pace: Pace<T>, timeoutMs: number, show: (resource: Resource<T>) => void): () => void {
  const id = Symbol(path);
  const start = Date.now();
  let since = new Date();
  let timer = 0;
  let latest = 0;
  const ask = async (): Promise<void> => {
    clearTimeout(timer);
    const mine = ++latest;
    const outcome = await api<T>(path, {timeoutMs}).catch((error: ApiError) => error);
    if (mine !== latest) return;
    let delay = 30_000;
    if (outcome instanceof ApiError && outcome.isTransient) {
      report(id, {cause: outcome.message, since});
      delay = RETRY_MS;
    } else {
      const hasRecovered = troubles.value.has(id) && troubles.value.size === 1;
      report(id);
      since = new Date();
      show(outcome instanceof ApiError ? {error: outcome} : {data: outcome});
      if (hasRecovered) return refreshAll();
      if (!(outcome instanceof ApiError)) delay = typeof pace === 'number' ? pace : pace(outcome, Date.now() - start);
    }
    if (delay < Infinity) timer = setTimeout(() => document.hidden || void ask(), delay);
  };
  void ask();
  const unsubscribe = refreshes.subscribe(() => void ask());
  return () => {
    ++latest;
    clearTimeout(timer);
    unsubscribe();
    report(id);
  };
}

/** A null path asks for nothing. */
export function useResource<T>(path: string | null, pace: Pace<T> = 60_000, timeoutMs = 60_000): Resource<T> {
  const [state, setState] = useState<Resource<T> & {path?: string}>({});
  useEffect(() => (path === null ? undefined : poll(path, pace, timeoutMs, (resource) => setState({...resource, path}))), [path]);
  return state.path === path ? state : {};
}
