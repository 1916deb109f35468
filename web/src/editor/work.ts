// What a student has in the editor, and how it changes. Nothing here touches the page.
import type {Intake, Language, Problem, SourceFile} from '../api/types';

export interface Work {
  language: string;
  /** Never empty. */
  files: SourceFile[];
}

export type Task = Pick<Problem, 'starter' | 'parts'>;

const fits = (language: Language, name: string): boolean =>
  language.extensions.some((extension) => name.toLowerCase().endsWith(extension));

export function starterWork(task: Task, language: Language): Work {
  const files = task.starter?.[language.id] ?? [];
  return {
    language: language.id,
    files:
      files.length > 0 ? files : [{name: `${task.parts ? 'solution' : 'main'}${language.extensions[0] ?? '.out'}`, text: ''}],
  };
}

const isStarter = (task: Task, work: Work, file: SourceFile): boolean =>
  task.starter?.[work.language]?.some(({name, text}) => name === file.name && text === file.text) ?? false;

export const typedFiles = (task: Task, work: Work): SourceFile[] =>
  work.files.filter((file) => file.text.trim() !== '' && !isStarter(task, work, file));

export const hasTypedWork = (task: Task, work: Work): boolean => typedFiles(task, work).length > 0;

/** Typed code stays, and a lone file gets the name that the language needs. */
export function inLanguage(task: Task, work: Work, language: Language): Work {
  if (!hasTypedWork(task, work)) return starterWork(task, language);
  const [file] = work.files;
  const isRenamed = file && work.files.length === 1 && language.extensions.length > 0 && !fits(language, file.name);
  return {
    language: language.id,
    files: isRenamed ? [{...file, name: file.name.replace(/(\.[^./]*)?$/, language.extensions[0] ?? '')}] : work.files,
  };
}

/** Chosen files join those that are there. They replace their namesakes, and all if they are in another language. */
export function withFiles(task: Task, work: Work, {files: chosen, language}: Pick<Intake, 'files' | 'language'>): Work {
  if (language !== null && language !== work.language) return {language, files: chosen};
  const isPlaceholder = (file: SourceFile): boolean =>
    language !== null && work.files.length === 1 && (file.text.trim() === '' || isStarter(task, work, file));
  return {
    ...work,
    files: [...work.files.filter((file) => !isPlaceholder(file) && !chosen.some(({name}) => name === file.name)), ...chosen],
  };
}

/** Whether something typed in `before` is nowhere in `after`. */
export const losesWork = (task: Task, before: Work, after: Work): boolean =>
  hasTypedWork(task, {...before, files: before.files.filter((file) => !after.files.some(({text}) => text === file.text))});

export const hasSameFiles = (work: Work, files: SourceFile[]): boolean =>
  work.files.length === files.length &&
  work.files.every((file) => files.some(({name, text}) => name === file.name && text === file.text));

/** Work that was replaced, and when. */
export interface Kept {
  work: Work;
  time: number;
}

const MAX_KEPT = 10;

/** Bringing work back changes the order, so the oldest need not be the last. */
export function withoutTheOldest(kept: Kept[]): Kept[] {
  const newest = [...kept].sort((a, b) => b.time - a.time).slice(0, MAX_KEPT);
  return kept.filter((each) => newest.includes(each));
}
