// Any file as text, and the folder's earlier versions.
import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {refreshAll, useResource} from '../api/resource';
import type {Versions} from '../api/types';
import {ActionButton, Form, TextField} from '../components/controls';
import {when} from '../components/format';
import {Faint, Pending, Section} from '../components/layout';
import {Table} from '../components/table';
import {route} from '../state/router';
import {base64Of, type Edits} from './edits';
import {editLink, FileField, FileText} from './fields';

const MOST_LISTED = 300;

export const FileTable = ({edits, paths}: {edits: Edits; paths: string[]}): JSX.Element => (
  <>
    <Table
      label="Files"
      rows={paths.slice(0, MOST_LISTED)}
      keyOf={String}
      empty="No files."
      columns={[
        {
          title: 'File',
          cell: (path) => (
            <a class="prose" href={editLink(edits.course, 'files', path)}>
              {path}
            </a>
          ),
        },
        {
          title: 'Removal',
          cell: (path) => (
            <button aria-label={`Remove ${path}`} onClick={() => edits.type(path, null)}>
              Remove
            </button>
          ),
        },
      ]}
    />
    {paths.length > MOST_LISTED && (
      <p class="faint">And {paths.length - MOST_LISTED} more. Under Files, type the start of a path to see them.</p>
    )}
  </>
);

export function FileList({edits}: {edits: Edits}): JSX.Element {
  const [path, setPath] = useState('');
  const upload = async (file: File): Promise<void> => {
    const target = path === '' || path.endsWith('/') ? path + file.name : path;
    const seen = edits.folder.files.find((each) => each.path === target)?.hash ?? '';
    await edits.save({note: `Upload ${target}`, changes: [{path: target, base64: await base64Of(file), seen}]});
  };
  return (
    <section>
      <Form action={async () => void (location.hash = editLink(edits.course, 'files', path))}>
        <div class="controls">
          <TextField label="A path, or its start" required value={path} onInput={setPath} />
          <button class="secondary">Open or create it</button>
        </div>
      </Form>
      <FileField label="Upload a file to that path or folder" take={upload} />
      <FileTable edits={edits} paths={edits.paths.filter((each) => each.startsWith(path))} />
    </section>
  );
}

export const FileEditor = ({edits, path}: {edits: Edits; path: string}): JSX.Element => (
  <section>
    <FileText edits={edits} path={path} label={path} rows={28} />
  </section>
);

export function VersionList({edits: {course, folder}, mayRestore}: {edits: Edits; mayRestore: boolean}): JSX.Element {
  const [before, setBefore] = useState<number>();
  const list = useResource<Versions>(route(['courses', course, 'versions'], {before}), 5000);
  if (!list.data) return <Pending of={[list]} />;
  const oldest = list.data.versions.at(-1)?.number ?? 1;
  const restore = (number: number) => (): Promise<void> =>
    api(route(['courses', course, 'versions']), {
      method: 'POST',
      body: {restore: number, latest: folder.latest?.number, note: `Restore version ${number}`},
    }).then(refreshAll);
  return (
    <Section title="Versions">
      <Table
        label="Versions"
        rows={list.data.versions}
        keyOf={({number}) => number}
        columns={[
          {
            title: 'Version',
            cell: ({number}) => (
              <a href={`api/v1/${route(['courses', course, 'source.zip'], {version: number})}`}>Version {number}</a>
            ),
          },
          {title: 'Saved', cell: ({time, author}) => `${when(time)}, by ${author}`},
          {title: 'What', cell: ({note}) => <span class="prose">{note}</span>},
          {
            title: 'State',
            cell: ({number, state}) =>
              number === folder.published ? (
                <b>published</b>
              ) : (
                <Faint>{state === 'published' ? 'was published' : state === 'broken' ? state : 'a draft'}</Faint>
              ),
          },
          mayRestore && {
            title: 'Going back',
            cell: ({number}) => <ActionButton action={restore(number)}>Restore {number}</ActionButton>,
          },
        ]}
      />
      {oldest > 1 && <button onClick={() => setBefore(oldest)}>Earlier ones</button>}
    </Section>
  );
}
