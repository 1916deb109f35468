import type {JSX} from 'preact';
import {useEffect, useLayoutEffect, useRef} from 'preact/hooks';

import {useAssignment, useSources, useSubmission, useSubmissions} from '../api/hooks';
import {useResource} from '../api/resource';
import type {Assignment, InAssignment, Member, StudentGrade} from '../api/types';
import {AssignmentHeading} from '../components/assignment_heading';
import {CommentedSources} from '../components/commented_sources';
import {Choice} from '../components/controls';
import {number, when} from '../components/format';
import {SubmissionResult} from '../components/grade';
import {Faint, Pending, Person, Section} from '../components/layout';
import {SubmissionTable} from '../components/submission_table';
import {Outcome, Score} from '../components/verdict';
import {assignmentParts, link, route} from '../state/router';
import {DecisionForm} from './decision_form';

interface Change { author: string; time: string; before?: number | null; after?: number | null; set?: object; rejudge?: number }

/** Outside a field, a key works the control with that `data-key`. In a form, Ctrl+Enter saves and Esc leaves the field. */
function onKey(event: KeyboardEvent): void {
  const field = (event.target as Element).closest<HTMLInputElement>('input, textarea, select');
  if (field && event.key === 'Enter' && (event.ctrlKey || event.metaKey)) field.form?.requestSubmit();
  if (field && event.key === 'Escape') field.blur();
  if (field || event.ctrlKey || event.metaKey || event.altKey) return;
  // With a Korean or Cyrillic layout, the key's place says what is meant.
  const letter = /^[a-z]$/.test(event.key) ? event.key : /^Key(.)$/.exec(event.code)?.[1]?.toLowerCase();
  const control = letter && document.querySelector<HTMLElement>(`[data-key="${letter}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches('a, button')) control.click();
  else control.closest('form')?.querySelector<HTMLElement>('input, textarea')?.focus();
}

function CountedAttempt({id}: {id: number}): JSX.Element {
  const submission = useSubmission(id);
  const sources = useSources(id);
  if (!submission.data || !sources.data) return <Pending of={[submission, sources]} />;
  return <>
    <details>
      <summary>Attempt #{id}: <Outcome of={submission.data} /> <Faint>{when(submission.data.submitted)}</Faint></summary>
      <SubmissionResult submission={submission.data} seesHidden />
    </details>
    <CommentedSources submission={submission.data} files={sources.data.files} mayComment />
  </>;
}

function History({within, user}: {within: InAssignment; user: string}): JSX.Element {
  const attempts = useSubmissions({...within, user, limit: 500}, 30_000);
  const changes = useResource<{changes: Change[]}>(route([...assignmentParts(within.course, within.assignment), 'changes'], {student: user})).data?.changes ?? [];
  const what = ({set, rejudge}: Change): string => (set ? `set ${Object.keys(set).join(', ')}` : rejudge ? `applied rejudge #${rejudge}` : 'changed the rules');
  return <Section title="All attempts">
    {attempts.data ? <SubmissionTable rows={attempts.data.submissions} problems /> : <Pending of={[attempts]} />}
    {changes.length > 0 && <details><summary>Who changed what</summary>{changes.map((change) => <p>
      <Faint>{when(change.time)}</Faint> {change.author} {what(change)}{change.before !== change.after && `: ${number(change.before)} → ${number(change.after)}`}
    </p>)}</details>}
  </Section>;
}

function Student({within, assignment, user, next}: {within: InAssignment; assignment: Assignment; user: string; next?: string}): JSX.Element {
  const path = route([...assignmentParts(within.course, within.assignment), 'grades', user]);
  const resource = useResource<StudentGrade>(path, 30_000);
  const student = resource.data;
  const marks = useRef<HTMLElement>(null);
  useLayoutEffect(() => marks.current?.focus({preventScroll: true}), [student?.id]);
  if (!student) return <Pending of={[resource]} />;
  return <div class="split marking">
    <section ref={marks} tabIndex={-1} aria-label="Marks">
      <h2><Person id={student.id} name={student.name} /></h2>
      <p class="outcome">{student.status === 'excused' ? 'excused' : <Score score={student.score} most={student.max_score} />} {student.late && <span class="tag">late</span>}</p>
      {student.notes.map(({blocking, text, advice}) => <p class={blocking ? 'danger lines' : 'faint lines'}>{text}{advice && `: ${advice}`}</p>)}
      <DecisionForm path={path} assignment={assignment} student={student} next={next} />
    </section>
    <div>
      {student.problems.map((part) => <Section title={<>{assignment.problems.find(({id}) => id === part.problem)?.title ?? part.problem} <Score score={part.score} most={part.max_score} /></>}>
        {part.submission ? <CountedAttempt id={part.submission} /> : <p class="faint">Nothing was handed in.</p>}
      </Section>)}
      <History within={within} user={user} />
    </div>
  </div>;
}

/** Without a `user`, the first student. */
export function MarkingView({user, ...within}: InAssignment & {user?: string}): JSX.Element {
  const assignment = useAssignment(within);
  const members = useResource<{members: Member[]}>(route(['courses', within.course, 'members']));
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  if (!assignment.data || !members.data) return <Pending page of={[assignment, members]} />;
  const students = members.data.members.filter(({role}) => role === 'student');
  const shown = user ?? students[0]?.name;
  const index = students.findIndex(({name}) => name === shown);
  const linkTo = (name?: string): string | undefined => name && link(['marking', within.course, within.assignment, name]);
  const [previous, next] = [linkTo(students[index - 1]?.name), linkTo(students[index + 1]?.name)];
  return <>
    <AssignmentHeading course={within.course} assignment={assignment.data} view="marking" />
    {shown === undefined ? <p class="faint">The course has no students.</p> : <>
      <div class="controls screen">
        <Choice label={`Student ${index + 1} of ${students.length}`} value={shown} options={students.map(({name, full_name: full}) => [name, full || name])}
          onChange={(name) => { location.hash = linkTo(name) ?? ''; }} />
        {previous && <a class="secondary" data-key="k" href={previous}>Previous</a>}
        {next && <a class="secondary" data-key="j" href={next}>Next</a>}
        <span class="hint faint"><kbd>j</kbd> next, <kbd>k</kbd> previous, <kbd>m</kbd> marks, <kbd>c</kbd> comment on a line, <kbd>Enter</kbd> save and next</span>
      </div>
      <Student key={shown} within={within} assignment={assignment.data} user={shown} next={next} />
    </>}
  </>;
}
