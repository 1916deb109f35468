import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {useResource} from '../api/resource';
import type {Course} from '../api/types';
import {Choice, Field, Form, TextField} from '../components/controls';
import {Heading} from '../components/layout';
import {identify, useMe} from '../state/session';
import {base64Of, slugOf} from './edits';
import {editLink, TimeZones} from './fields';

export function NewCourseView(): JSX.Element {
  const taught = useResource<{courses: Course[]}>('courses').data?.courses.filter(({role}) => role === 'teacher') ?? [];
  const [title, setTitle] = useState('');
  const [id, setId] = useState<string>();
  const [zone, setZone] = useState(Intl.DateTimeFormat().resolvedOptions().timeZone);
  const [start, setStart] = useState('empty');
  const [zip, setZip] = useState<File>();
  const [weeks, setWeeks] = useState('52');
  const original = start.startsWith('copy ') ? start.slice(5) : undefined;
  // A folder has its own time zone, by which its dates go.
  const asksZone = start === 'empty' || start === 'example';
  const create = async (): Promise<void> => {
    const body = {
      id: id ?? slugOf(title),
      title,
      timezone: asksZone ? zone : '',
      example: start === 'example',
      zip: start === 'zip' && zip ? await base64Of(zip) : undefined,
      copy: original,
      shift_days: Math.round(7 * Number(weeks)),
    };
    const made = await api<{id: string}>('courses', {method: 'POST', body, timeoutMs: 600_000});
    location.hash = editLink(made.id);
    await identify();
  };
  const starts: [string, string][] = [
    ['empty', 'Nothing'],
    ['example', 'The example, with a homework and an exam'],
    ['zip', "A zip of a course's folder"],
    ...taught.map((course): [string, string] => [`copy ${course.id}`, `A copy of ${course.title}, without its students`]),
  ];
  return (
    <div class="narrow">
      <Heading title={useMe().courses > 0 ? 'A new course' : 'Your first course'} />
      <section>
        <Form action={create}>
          <TextField label="Title" required value={title} onInput={setTitle} />
          <TextField label="Id, which is in its address and never changes" required value={id ?? slugOf(title)} onInput={setId} />
          <Choice label="Start from" value={start} options={starts} onChange={setStart} />
          {asksZone && <TextField label="Time zone" list="time-zones" required value={zone} onInput={setZone} />}
          {start === 'zip' && (
            <Field label="The zip, of up to 64 MiB">
              <input type="file" required onChange={(event) => setZip(event.currentTarget.files?.[0])} />
            </Field>
          )}
          {original && (
            <TextField
              class="short"
              type="number"
              label="Move its dates by this many weeks"
              required
              value={weeks}
              onInput={setWeeks}
            />
          )}
          <TimeZones />
          <button class="primary">Create the course</button>
        </Form>
      </section>
    </div>
  );
}
