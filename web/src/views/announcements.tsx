import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {refreshAll, useResource} from '../api/resource';
import type {Announcement, Announcements, CourseDetails} from '../api/types';
import {ActionButton, Choice, Field, Form} from '../components/controls';
import {when} from '../components/format';
import {Faint, Section} from '../components/layout';
import {useDraft} from '../state/drafts';
import {route} from '../state/router';

const useAnnouncements = (course: string, paceMs: number): Announcement[] =>
  useResource<Announcements>(route(['courses', course, 'announcements']), paceMs).data?.announcements ?? [];

const Message = ({of: {text, about, author, time}}: {of: Announcement}): JSX.Element => (
  <>
    <Faint>
      {about && `${about} · `}
      {author}, {when(time)}
    </Faint>
    <div class="lines prose">{text}</div>
  </>
);

/** Those that the user has not put away. They come by themselves, also in the middle of an exam. */
export function NewAnnouncements({course, assignment}: {course: string; assignment: string}): JSX.Element {
  const [read = [], setRead] = useDraft<string[]>(`announcements read ${course}`);
  const keyOf = ({id, time}: Announcement): string => `${id} ${time}`;
  const unread = useAnnouncements(course, 15_000).filter(
    (each) => (each.assignment ?? assignment) === assignment && !read.includes(keyOf(each)),
  );
  return (
    <div class="announcements screen" role="log" aria-label="Announcements">
      {unread.slice(0, 3).map((each) => (
        <div class="remark" key={each.id}>
          <Message of={each} />
          <button onClick={() => setRead([...read, keyOf(each)])}>I have read it</button>
        </div>
      ))}
    </div>
  );
}

export function CourseAnnouncements({course}: {course: CourseDetails}): JSX.Element | null {
  const all = useAnnouncements(course.id, 60_000);
  const [text = '', setText] = useDraft<string>(`announcement ${course.id}`);
  const [assignment, setAssignment] = useState('');
  const mayWrite = course.role !== 'student' && !course.archived;
  const send = async (): Promise<void> => {
    await api(route(['courses', course.id, 'announcements']), {method: 'POST', body: {text, assignment}});
    setText(undefined);
    refreshAll();
  };
  const remove = (id: number) => (): Promise<void> =>
    api(route(['courses', course.id, 'announcements', id]), {method: 'DELETE'}).then(refreshAll);
  if (all.length === 0 && !mayWrite) return null;
  return (
    <Section title="Announcements">
      {all.map((each) => (
        <div class="comment" key={each.id}>
          <Message of={each} />
          {mayWrite && <ActionButton action={remove(each.id)}>Withdraw it</ActionButton>}
        </div>
      ))}
      {mayWrite && (
        <Form action={send}>
          <Field label="A new announcement">
            <textarea rows={2} required value={text} onInput={(event) => setText(event.currentTarget.value)} />
          </Field>
          <div class="controls">
            <Choice
              label="About"
              value={assignment}
              options={[['', 'The whole course'], ...course.assignments.map(({id, title}): [string, string] => [id, title])]}
              onChange={setAssignment}
            />
            <button class="secondary">Announce</button>
          </div>
        </Form>
      )}
    </Section>
  );
}
