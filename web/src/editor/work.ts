// What a student has in the editor, and how it changes. Nothing here touches the page.
import type {Language, Problem, SourceFile} from '../api/types';

export interface Work {
  language: string;
  /** Never empty. */
  files: SourceFile[];
}

export type Task = Pick<Problem, 'starter' | 'parts'>;

const fits = (language: Language, name: string): boolean => language.extensions.some((extension) => name.toLowerCase().endsWith(extension));

export function starterWork(task: Task, language: Language): Work {
  const files = task.starter?.[language.id] ?? [];
  return {language: language.id, files: files.length > 0 ? files : [{name: `${task.parts ? 'solution' : 'main'}${language.extensions[0]}`, text: ''}]};
}

const isStarter = (task: Task, work: Work, file: SourceFile): boolean =>
  task.starter?.[work.language]?.some(({name, text}) => name === file.name && text === file.text) ?? false;

export const hasTypedWork = (task: Task, work: Work): boolean => work.files.some((file) => file.text.trim() !== '' && !isStarter(task, work, file));

/** Typed code stays, and a lone file gets the name that the language needs. */
export function inLanguage(task: Task, work: Work, language: Language): Work {
  if (!hasTypedWork(task, work)) return starterWork(task, language);
  const [file] = work.files;
  const isRenamed = file && work.files.length === 1 && !fits(language, file.name);
  return {language: language.id, files: isRenamed ? [{...file, name: file.name.replace(/(\.[^./]*)?$/, language.extensions[0] ?? '')}] : work.files};
}

/** Chosen files join those that are there. They replace their namesakes, and all if they are in another language. */
export function withFiles(task: Task, work: Work, chosen: SourceFile[], languages: Language[]): Work {
  // Beside a program, a file such as schema.sql is its data.
  const counts = ({id, secondary}: Language): boolean => id === work.language || !secondary || !hasTypedWork(task, work);
  const fitting = languages.filter((language) => counts(language) && chosen.some(({name}) => fits(language, name)))
    .sort((a, b) => Number(a.secondary) - Number(b.secondary));
  const language = fitting.find(({id}) => id === work.language) ?? fitting.find(({preferred}) => preferred) ?? fitting[0];
  if (language && language.id !== work.language) return {language: language.id, files: chosen};
  const isPlaceholder = (file: SourceFile): boolean =>
    language !== undefined && work.files.length === 1 && (file.text.trim() === '' || isStarter(task, work, file));
  return {...work, files: [...work.files.filter((file) => !isPlaceholder(file) && !chosen.some(({name}) => name === file.name)), ...chosen]};
}

/** Whether something typed in `before` is nowhere in `after`. */
export const losesWork = (task: Task, before: Work, after: Work): boolean =>
  hasTypedWork(task, {...before, files: before.files.filter((file) => !after.files.some(({text}) => text === file.text))});

export const hasSameFiles = (work: Work, files: SourceFile[]): boolean =>
  work.files.length === files.length && work.files.every((file) => files.some(({name, text}) => name === file.name && text === file.text));

/** Work that was replaced, and when. */
export interface Kept { work: Work; time: number }

const MAX_KEPT = 10;

/** Bringing work back changes the order, so the oldest need not be the last. */
export function withoutTheOldest(kept: Kept[]): Kept[] {
  const newest = [...kept].sort((a, b) => b.time - a.time).slice(0, MAX_KEPT);
  return kept.filter((each) => newest.includes(each));
}
