import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {refreshAll} from '../api/resource';
import type {Course} from '../api/types';
import {ActionButton, ConfirmButton, Form, TextField} from '../components/controls';
import {Section} from '../components/layout';
import {link, route} from '../state/router';
import {identify} from '../state/session';
import {base64Of, COURSE_FILE, type Edits} from './edits';
import {FileField, TimeZones} from './fields';
import {textIn} from './yaml_text';

function EndOfCourse({course: {id, archived, exported}}: {course: Course}): JSX.Element {
  const [typed, setTyped] = useState('');
  const archive = (method: 'PUT' | 'DELETE') => (): Promise<void> =>
    api(route(['courses', id, 'archived']), {method}).then(refreshAll);
  const remove = async (): Promise<void> => {
    await api(route(['courses', id]), {method: 'DELETE', timeoutMs: 600_000});
    location.hash = link(['courses']);
    await identify();
  };
  return (
    <Section title="The end of the course">
      <div class="controls">
        <a href={`api/v1/${route(['courses', id, 'export.zip'])}`}>Export the folder, the grades and all work</a>
        {archived ? (
          <ActionButton action={archive('DELETE')}>Take it out of the archive</ActionButton>
        ) : (
          <ConfirmButton action={archive('PUT')} question="It can still be read, and takes no more work, marks or edits.">
            Archive the course
          </ConfirmButton>
        )}
      </div>
      {exported ? (
        <Form action={remove}>
          <div class="controls">
            <TextField label={`To delete it with all its work, for good, type ${id}`} value={typed} onInput={setTyped} />
            <button class="secondary" disabled={typed !== id}>
              Delete the course
            </button>
          </div>
        </Form>
      ) : (
        <p class="faint">To delete the course, archive it and then export it.</p>
      )}
    </Section>
  );
}

export function Settings({edits, course}: {edits: Edits; course: Course}): JSX.Element {
  const keys = edits.folder.read_only ? undefined : edits.keysAt(COURSE_FILE);
  const field = (label: string, key: string, list?: string): JSX.Element => (
    <TextField
      label={label}
      list={list}
      value={textIn(keys?.[key])}
      onInput={(value) => edits.setKeys(COURSE_FILE, {[key]: value})}
    />
  );
  const replace = async (file: File): Promise<void> => {
    const changes = [{path: '', archive: await base64Of(file)}];
    await api(route(['courses', course.id, 'versions']), {
      method: 'POST',
      body: {note: `Upload ${file.name}`, changes},
      timeoutMs: 600_000,
    });
    refreshAll();
  };
  return (
    <>
      {keys && (
        <section class="controls">
          {field('Title', 'title')}
          {field('Time zone', 'timezone', 'time-zones')}
          {field('Late days for each student', 'late_days')}
          <TimeZones />
        </section>
      )}
      <Section title="The folder">
        {edits.folder.files.length > 0 && (
          <a href={`api/v1/${route(['courses', course.id, 'source.zip'])}`}>Download the folder</a>
        )}
        {!course.archived && <FileField label="Replace the whole folder with a zip" take={replace} />}
      </Section>
      <EndOfCourse course={course} />
    </>
  );
}
