import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {refreshAll} from '../api/resource';
import type {Assignment, StudentGrade} from '../api/types';
import {Field, Form} from '../components/controls';
import {number, when} from '../components/format';
import {Faint} from '../components/layout';
import {useDraft} from '../state/drafts';
import {changeFrom, type Path, storedAt, type Typed, typedSince} from './decision_fields';

interface Props {
  /** The route of the student's grade. */
  path: string;
  assignment: Assignment;
  student: StudentGrade;
  /** The next student's address. */
  next?: string;
}

export function DecisionForm({path, assignment, student: polled, next}: Props): JSX.Element {
  const [typed, setTyped, latestTyped] = useDraft<Typed>(`marks ${path}`);
  const [isAlone = false, setAlone] = useDraft<boolean>(`alone ${path}`);
  const [isSaved, setSaved] = useState(false);
  // The reply to a save is newer than what was polled before it.
  const [reply, setReply] = useState<{to: StudentGrade; grade: StudentGrade}>();
  const student = reply?.to === polled ? reply.grade : polled;
  const valueAt = (at: Path): string | boolean => typed?.[JSON.stringify(at)] ?? storedAt(student.decision, at);
  const type = (at: Path, value: string | boolean): void => setTyped({...typed, [JSON.stringify(at)]: value});
  const bound = (at: Path): {value: string; onInput: (event: {currentTarget: {value: string}}) => void} =>
    ({value: String(valueAt(at)), onInput: (event) => type(at, event.currentTarget.value)});
  const points = (label: string, most: number, at: Path): JSX.Element =>
    <Field label={`${label}, of ${number(most)}`}><input class="short" inputMode="decimal" autocomplete="off" {...bound(at)} /></Field>;
  const flag = (label: string, at: Path): JSX.Element =>
    <label class="flag"><input type="checkbox" checked={valueAt(at) === true} onChange={(event) => type(at, event.currentTarget.checked)} /> {label}</label>;

  const save = async (submitter: HTMLElement | null): Promise<void> => {
    const address = location.hash;
    if (typed) {
      setReply({to: polled, grade: await api<StudentGrade>(`${path}?alone=${isAlone}`, {method: 'PATCH', body: changeFrom(typed)})});
      setTyped(typedSince(typed, latestTyped()));
    }
    setSaved(true);
    if (next && submitter?.dataset.stay === undefined && location.hash === address && !latestTyped()) location.hash = next;
    else refreshAll();
  };
  const extension = student.decision?.extension;
  return <Form action={save}>
    <div class="controls" data-key="m">{assignment.rubric.map(({name, max_score: most}) => points(name, most, ['rubric', name]))}</div>
    <Field label="Comment for the student"><textarea rows={3} {...bound(['comment'])} /></Field>
    {assignment.problems.length > 1 && <details><summary>Comments by problem</summary>
      {assignment.problems.map(({id, title}) => <Field label={title}><textarea rows={2} {...bound(['problems', id, 'comment'])} /></Field>)}
    </details>}
    {assignment.role === 'teacher' && <details open={Boolean(extension ?? student.decision?.extra_time) || student.overridden || student.status === 'excused'}>
      <summary>Extension and overrides</summary>
      <Field label="Extension, as 2d, or 2027-03-02 18:00 in the course's time zone"><input {...bound(['extension'])} /></Field>
      {extension?.endsWith('Z') && <p class="faint">That is {when(extension)}.</p>}
      <Field label="Extra time, as 30min or 50%"><input class="short" {...bound(['extra_time'])} /></Field>
      <div class="controls">
        {assignment.problems.map(({id, title, max_score: most}) => points(title, most, ['problems', id, 'score']))}
        {points('Total', assignment.max_score, ['score'])}
      </div>
      {flag('Waive the late penalty', ['waive_late'])}{flag('Excused', ['excused'])}
    </details>}
    {student.team && <label class="flag"><input type="checkbox" checked={isAlone} onChange={() => setAlone(!isAlone)} /> Not for the rest of team {student.team}</label>}
    <div class="controls screen">
      {next && <button class="primary">Save and next</button>}
      <button class={next ? 'secondary' : 'primary'} data-stay>Save</button>
      {typed && <button type="button" onClick={() => setTyped(undefined)}>Discard</button>}
      <span role="status"><Faint>{typed ? 'Not saved yet' : isSaved && 'Saved'}</Faint></span>
    </div>
  </Form>;
}
