import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api, ApiError} from '../api/client';
import {refreshAll} from '../api/resource';
import type {Assignment, Decision, StudentGrade} from '../api/types';
import {Field, Form} from '../components/controls';
import {number, when} from '../components/format';
import {Faint} from '../components/layout';
import {useDraft} from '../state/drafts';
import {changeFrom, judgesWork, type Path, storedAt, type Typed, typedSince} from './decision_fields';
import {SavedCommentList} from './saved_comments';

interface Props {
  /** The route of the student's grade. */
  path: string;
  assignment: Assignment;
  student: StudentGrade;
  /** The next student's address. */
  next?: string;
}

interface Clash {
  path: Path;
  saved: unknown;
  wanted: unknown;
}

const Clashes = ({list}: {list: Clash[]}): JSX.Element => (
  <div class="remark error" role="alert">
    Nothing was saved: a colleague has changed this since you began. Save again to replace theirs, or discard yours.
    {list.map(({path, saved, wanted}) => (
      <p>
        <b>{path.join(' ')}</b>
        <br />
        Theirs: {String(saved ?? 'nothing')}
        <br />
        Yours: {String(wanted ?? 'nothing')}
      </p>
    ))}
  </div>
);

export function DecisionForm({path, assignment, student: polled, next}: Props): JSX.Element {
  const [typed, setTyped, latestTyped] = useDraft<Typed>(`marks ${path}`);
  const [isAlone = false, setAlone] = useDraft<boolean>(`alone ${path}`);
  // The decision as it stood when typing began. The daemon refuses a save that would overwrite anything newer.
  const [seen, setSeen] = useDraft<Decision>(`seen marks ${path}`);
  const [clashes, setClashes] = useState<Clash[]>();
  const [isSaved, setSaved] = useState(false);
  // The reply to a save is newer than what was polled before it.
  const [reply, setReply] = useState<{to: StudentGrade; grade: StudentGrade}>();
  const student = reply?.to === polled ? reply.grade : polled;
  const valueAt = (at: Path): string | boolean => typed?.[JSON.stringify(at)] ?? storedAt(student.decision, at);
  const type = (at: Path, value: string | boolean): void => {
    if (!typed) setSeen(student.decision);
    setTyped({...latestTyped(), [JSON.stringify(at)]: value});
  };
  const bound = (at: Path): {value: string; onInput: (event: {currentTarget: {value: string}}) => void} => ({
    value: String(valueAt(at)),
    onInput: (event) => type(at, event.currentTarget.value),
  });
  const points = (label: string, most: number, at: Path): JSX.Element => (
    <Field label={`${label}, of ${number(most)}`}>
      <input class="short" inputMode="decimal" autocomplete="off" {...bound(at)} />
    </Field>
  );
  const flag = (label: string, at: Path): JSX.Element => (
    <label class="flag">
      <input type="checkbox" checked={valueAt(at) === true} onChange={(event) => type(at, event.currentTarget.checked)} /> {label}
    </label>
  );

  const attempts = student.problems.flatMap(({submission}) => submission ?? []);
  const send = async (change: Decision): Promise<void> => {
    setClashes(undefined);
    const grade = await api<StudentGrade>(`${path}?alone=${isAlone}`, {
      method: 'PATCH',
      body: {...change, seen: seen ?? student.decision},
    });
    setReply({to: polled, grade});
    setSeen(grade.decision);
  };
  const save = async (submitter: HTMLElement | null): Promise<void> => {
    const address = location.hash;
    try {
      const change = changeFrom(typed ?? {});
      const confirms = judgesWork(change) || (!typed && student.has_unread_attempt);
      if (typed || confirms) await send(confirms ? {...change, attempts} : change);
    } catch (error) {
      if (!(error instanceof ApiError && 'clashes' in error.reply)) throw error;
      const {clashes: found, decision} = error.reply as {clashes: Clash[]; decision: Decision};
      setClashes(found);
      setSeen(decision);
      return refreshAll();
    }
    if (typed) setTyped(typedSince(typed, latestTyped()));
    setSaved(true);
    // A submitter's value is where to go instead of the next student.
    const onward = submitter?.getAttribute('value') ?? next;
    if (onward && submitter?.dataset.stay === undefined && location.hash === address && !latestTyped()) location.hash = onward;
    else refreshAll();
  };
  const extension = student.decision?.extension;
  return (
    <Form action={save}>
      {student.has_unread_attempt && (
        <p class="remark">What is below was given for an earlier attempt. Save to keep it for the new one.</p>
      )}
      <div class="controls" data-key="m">
        {assignment.rubric.map(({name, max_score: most}) => points(name, most, ['rubric', name]))}
      </div>
      <SavedCommentList
        path={path.replace(/grades\/[^/]+$/, 'saved-comments')}
        assignment={assignment}
        checkbox={(label, id) => flag(label, ['saved_comments', id])}
        give={(id) => type(['saved_comments', id], true)}
      />
      <Field label="Comment for the student">
        <textarea rows={3} {...bound(['comment'])} />
      </Field>
      {assignment.problems.length > 1 && (
        <details>
          <summary>Comments by problem</summary>
          {assignment.problems.map(({id, title}) => (
            <Field label={title}>
              <textarea rows={2} {...bound(['problems', id, 'comment'])} />
            </Field>
          ))}
        </details>
      )}
      {assignment.role === 'teacher' && (
        <details open={Boolean(extension ?? student.decision?.extra_time) || student.overridden || student.status === 'excused'}>
          <summary>Extension and overrides</summary>
          <Field label="Extension, as 2d, or 2027-03-02 18:00 in the course's time zone">
            <input {...bound(['extension'])} />
          </Field>
          {extension?.endsWith('Z') && <p class="faint">That is {when(extension)}.</p>}
          <Field label="Extra time, as 30min or 50%">
            <input class="short" {...bound(['extra_time'])} />
          </Field>
          <div class="controls">
            {assignment.problems.map(({id, title, max_score: most}) => points(title, most, ['problems', id, 'score']))}
            {points('Total', assignment.max_score, ['score'])}
          </div>
          {flag('Waive the late penalty', ['waive_late'])}
          {flag('Excused', ['excused'])}
        </details>
      )}
      {student.team && (
        <label class="flag">
          <input type="checkbox" checked={isAlone} onChange={() => setAlone(!isAlone)} /> Not for the rest of{' '}
          {student.alias ? 'their team' : `team ${student.team}`}
        </label>
      )}
      {clashes && typed && <Clashes list={clashes} />}
      <div class="controls screen">
        {next && <button class="primary">Save and next</button>}
        <button class={next ? 'secondary' : 'primary'} data-stay>
          Save
        </button>
        {typed && (
          <button type="button" onClick={() => setTyped(undefined)}>
            Discard
          </button>
        )}
        <span role="status" data-unsaved={typed && ''}>
          <Faint>{typed ? 'Not saved yet' : isSaved && 'Saved'}</Faint>
        </span>
      </div>
    </Form>
  );
}
