// The files of a course's folder, with what the teacher has typed and not yet saved.
import {api, ApiError, request} from '../api/client';
import {refreshAll} from '../api/resource';
import type {Edit, FileChange, Folder, FolderFile} from '../api/types';
import {blobToBase64} from '../state/base64';
import {useDraft} from '../state/drafts';
import {Observable, useObservable} from '../state/observable';
import {route} from '../state/router';
import {type Keys, keysOf, withKeysSince} from './yaml_text';

export const COURSE_FILE = 'course.yaml';
const MAX_TEXT_BYTES = 1 << 20;
const MAX_UPLOAD_BYTES = 64 << 20;

/** By path. `seen` is the file's hash when typing began, and a null text removes the file. */
type Typed = Record<string, {seen: string; text: string | null}>;

export interface Edits {
  course: string;
  folder: Folder;
  /** With the new files, and without the removed ones. */
  paths: string[];
  /** Undefined while it loads, null if it is no text or too long, and empty if there is no such file. */
  textOf: (path: string) => string | null | undefined;
  keysAt: (path: string) => Keys | undefined;
  type: (path: string, text: string | null) => void;
  setKeys: (path: string, keys: Keys) => void;
  unsaved: string[];
  /** Those of `unsaved` that somebody else has changed meanwhile. */
  clashing: string[];
  /** Lets the next save replace their changes. */
  insist: () => void;
  discard: () => void;
  /** Saves what was typed as one version, together with `edit`. */
  save: (edit: Edit) => Promise<void>;
}

const texts = new Map<string, string | null | undefined>();
const arrivals = new Observable(0);

export const fileRoute = (course: string, path: string, version?: number): string =>
  route(['courses', course, 'files', ...path.split('/')], {version});

function loaded(course: string, {path, hash, size}: FolderFile, version?: number): string | null | undefined {
  const key = hash || JSON.stringify([course, path, size]);
  if (size > MAX_TEXT_BYTES) return null;
  if (texts.has(key)) return texts.get(key);
  texts.set(key, undefined);
  void request(fileRoute(course, path, version))
    .then((reply) => (reply?.ok ? reply.arrayBuffer() : Promise.reject(new ApiError(0, 'it did not come'))))
    .then((bytes) => new TextDecoder('utf-8', {fatal: true}).decode(bytes))
    .then(
      (text) => texts.set(key, text.includes('\0') ? null : text),
      (error) =>
        error instanceof ApiError ? new Promise((done) => setTimeout(() => done(texts.delete(key)), 3000)) : texts.set(key, null),
    )
    .then(() => arrivals.set(arrivals.value + 1));
  return undefined;
}

export async function base64Of(file: File): Promise<string> {
  if (file.size > MAX_UPLOAD_BYTES) throw new Error(`${file.name} is larger than 64 MiB, which is the limit for one upload.`);
  return blobToBase64(file);
}

export function useEdits(course: string, folder: Folder): Edits {
  useObservable(arrivals);
  const [typed = {}, setTyped, latest] = useDraft<Typed>(`folder ${course}`);
  const files = new Map(folder.files.map((file) => [file.path, file]));
  const hashOf = (path: string): string => files.get(path)?.hash ?? '';
  const storedText = (path: string): string | null | undefined => {
    const file = files.get(path);
    return file ? loaded(course, file, folder.latest?.number) : '';
  };
  const textOf = (path: string): string | null | undefined => {
    const own = latest()?.[path];
    return own ? (own.text ?? '') : storedText(path);
  };
  const type = (path: string, text: string | null): void => {
    const {[path]: before, ...others} = latest() ?? {};
    const isAsStored = files.has(path) ? text !== null && text === storedText(path) : text === null;
    setTyped(isAsStored ? others : {...others, [path]: {seen: before?.seen ?? hashOf(path), text}});
  };
  const save = async (edit: Edit): Promise<void> => {
    const sent = latest() ?? {};
    const changes = Object.entries(sent).map(([path, {seen, text}]): FileChange =>
      text === null ? {path, seen, remove: true} : {path, seen, text},
    );
    try {
      await api(route(['courses', course, 'versions']), {
        method: 'POST',
        body: {...edit, changes: [...changes, ...(edit.changes ?? [])]},
        timeoutMs: 600_000,
      });
      const now = await api<Folder>(route(['courses', course, 'folder']));
      Object.assign(folder, now);
      // What was typed while the save was under way goes on from the saved file.
      const newer = Object.entries(latest() ?? {}).filter(([path, {text}]) => sent[path]?.text !== text);
      const seenOf = (path: string, seen: string): string =>
        sent[path] ? (now.files.find((file) => file.path === path)?.hash ?? '') : seen;
      setTyped(
        newer.length > 0
          ? Object.fromEntries(newer.map(([path, {seen, text}]) => [path, {seen: seenOf(path, seen), text}]))
          : undefined,
      );
    } finally {
      refreshAll();
    }
  };
  const unsaved = Object.keys(typed);
  return {
    course,
    folder,
    paths: [...new Set([...files.keys(), ...unsaved])]
      .filter((path) => typed[path]?.text !== null)
      .sort((a, b) => a.localeCompare(b, 'en', {numeric: true})),
    textOf,
    keysAt: (path) => (typeof textOf(path) === 'string' ? keysOf(textOf(path) ?? '') : undefined),
    type,
    setKeys: (path, keys) => {
      const text = textOf(path);
      if (typeof text !== 'string' || !keysOf(text)) throw new Error(`${path} cannot be read; mend it under Files.`);
      type(path, withKeysSince(storedText(path) ?? '', text, keys));
    },
    unsaved,
    clashing: unsaved.filter((path) => typed[path]?.seen !== hashOf(path)),
    insist: () => setTyped(Object.fromEntries(Object.entries(typed).map(([path, {text}]) => [path, {seen: hashOf(path), text}]))),
    discard: () => setTyped(undefined),
    save,
  };
}

/** A path that the file at `from` names, as a path within the folder. */
export function resolved(from: string, path: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of path.split('/')) {
    if (part === '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** A name for a file or an id, from a title. */
export const slugOf = (title: string): string =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 30);
