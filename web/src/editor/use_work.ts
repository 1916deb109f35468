import type {Language, Place, Problem} from '../api/types';
import {type Draft, useDraft} from '../state/drafts';
import {preference, setPreference} from '../state/preferences';
import {problemLink} from '../state/router';
import {useMe} from '../state/session';
import {type Kept, losesWork, starterWork, withoutTheOldest, type Work} from './work';

export interface WorkState {
  work: Work;
  /** Whether this browser has no draft for the problem. */
  isNew: boolean;
  /** Those that the problem takes. */
  languages: Language[];
  language: Language;
  edit: (work: Work) => void;
  /** Keeps what this would lose, for `restore`. */
  replace: (change: (present: Work) => Work) => void;
  /** Absent if nothing was replaced. Repeating it goes through all that was kept, and back to the present. */
  restore?: () => void;
}

export const useOwnInput = (place: Place): Draft<string> => useDraft<string>(`input ${problemLink(place)}`);

/** The id of the newest attempt that was made in this browser, taken into its editor, or passed over. */
export const useSeenAttempt = (place: Place): Draft<number> => useDraft<number>(`seen ${problemLink(place)}`);

export function useWork(place: Place, problem: Problem): WorkState {
  const all = useMe().languages;
  const [draft, edit, latestDraft] = useDraft<Work>(`work ${problemLink(place)}`);
  const [kept = [], setKept, latestKept] = useDraft<Kept[]>(`replaced ${problemLink(place)}`);
  const taken = all.filter(({id, only_where_named: isSpecial}) => problem.languages?.includes(id) ?? !isSpecial);
  const usable = taken.filter(({id, available}) => available || id === draft?.language);
  const languages = taken.some(({available}) => available) ? usable : taken.length > 0 ? taken : all;
  const withId = (id?: string | null): Language | undefined => languages.find((each) => each.id === id);
  const likeliest = [...languages].sort(
    (a, b) => Number(b.id === 'python') - Number(a.id === 'python') || Number(b.preferred) - Number(a.preferred),
  );
  const language =
    withId(draft?.language) ??
    withId(preference('language')) ??
    likeliest.find(({id}) => problem.starter?.[id]) ??
    (likeliest[0] as Language);
  const work = draft ? {...draft, language: language.id} : starterWork(problem, language);
  const replace = (change: (present: Work) => Work): void => {
    const present = latestDraft() === draft ? work : (latestDraft() ?? work);
    const next = change(present);
    if (losesWork(problem, present, next))
      setKept(withoutTheOldest([{work: present, time: Date.now()}, ...(latestKept() ?? [])]));
    if (next.language !== present.language) setPreference('language', next.language);
    edit(next);
  };
  const [last, ...earlier] = kept;
  const restore =
    last &&
    ((): void => {
      setKept(losesWork(problem, work, last.work) ? [...earlier, {work, time: Date.now()}] : earlier);
      edit(last.work);
    });
  return {work, isNew: !draft, languages, language, edit, replace, restore};
}
