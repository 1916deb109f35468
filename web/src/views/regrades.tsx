import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {refreshAll, useResource} from '../api/resource';
import type {Assignment, CourseDetails, Regrade, Regrades} from '../api/types';
import {Choice, Field, Form} from '../components/controls';
import {when} from '../components/format';
import {Faint, Section} from '../components/layout';
import {useDraft} from '../state/drafts';
import {assignmentParts, link, route} from '../state/router';

const useRegrades = (course: string | null): Regrade[] =>
  useResource<Regrades>(course && route(['courses', course, 'regrades'])).data?.regrades ?? [];

/** A student's own, with the form while the window is open. */
export function OwnRegrades({course, assignment}: {course: string; assignment: Assignment}): JSX.Element | null {
  const {regrades_until: until, problems, rubric} = assignment;
  const own = useRegrades(until ? course : null).filter((each) => each.assignment === assignment.id);
  const parts = [
    ...problems.map(({id, title}): [string, string] => [id, title]),
    ...rubric.map(({name}): [string, string] => [name, name]),
  ];
  const [part, setPart] = useState(parts[0]?.[0] ?? '');
  const [text = '', setText] = useDraft<string>(`regrade ${course} ${assignment.id}`);
  const isOpen = until && Date.parse(assignment.now) <= Date.parse(until) && assignment.marks_released && !assignment.withheld;
  const ask = async (): Promise<void> => {
    await api(route([...assignmentParts(course, assignment.id), 'regrades']), {method: 'POST', body: {part, text}});
    setText(undefined);
    refreshAll();
  };
  if (!isOpen && own.length === 0) return null;
  return (
    <Section title="Regrades">
      {own.map((each) => (
        <div class="comment lines prose">
          <Faint>
            About {each.part}, {when(each.time)}:{' '}
          </Faint>
          {each.text}
          <p>{each.answer ? `${each.answered_by} answered: ${each.answer}` : 'Staff have not answered yet.'}</p>
        </div>
      ))}
      {isOpen && (
        <Form action={ask}>
          <Choice label="The part to look at again" value={part} options={parts} onChange={setPart} />
          <Field label="Why">
            <textarea rows={3} required value={text} onInput={(event) => setText(event.currentTarget.value)} />
          </Field>
          <button class="secondary">Ask for a regrade</button> <Faint>until {when(until)}</Faint>
        </Form>
      )}
    </Section>
  );
}

function Request({
  course,
  regrade: {id, assignment, student, part, text, time},
}: {
  course: string;
  regrade: Regrade;
}): JSX.Element {
  const [answer = '', setAnswer] = useDraft<string>(`answer ${course} ${id}`);
  const send = async (): Promise<void> => {
    await api(route(['courses', course, 'regrades', id]), {method: 'PATCH', body: {answer}});
    setAnswer(undefined);
    refreshAll();
  };
  return (
    <Form action={send}>
      <div class="comment lines prose">
        <a class="in-text" href={link(['marking', course, assignment, student])}>
          {student}, {part} in {assignment}
        </a>{' '}
        <Faint>{when(time)}</Faint>
        <div>{text}</div>
      </div>
      <Field label={`Your answer to ${student}`}>
        <textarea rows={2} required value={answer} onInput={(event) => setAnswer(event.currentTarget.value)} />
      </Field>
      <button class="secondary">Send the answer</button>
    </Form>
  );
}

/** Oldest first. */
export function RegradeQueue({course}: {course: CourseDetails}): JSX.Element | null {
  const waiting = useRegrades(course.id).filter(({answer}) => answer === null);
  return waiting.length > 0 ? (
    <Section title={`Requests for a regrade: ${waiting.length}`}>
      {waiting.slice(0, 20).map((regrade) => (
        <Request key={regrade.id} course={course.id} regrade={regrade} />
      ))}
    </Section>
  ) : null;
}
