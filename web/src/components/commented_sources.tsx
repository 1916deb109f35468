import type {JSX} from 'preact';
import {useLayoutEffect, useRef} from 'preact/hooks';

import {api} from '../api/client';
import {useSources} from '../api/hooks';
import {refreshAll} from '../api/resource';
import type {SourceFile, Submission} from '../api/types';
import {diagnosticsIn} from '../editor/diagnostics';
import {useDraft} from '../state/drafts';
import {route} from '../state/router';
import {ActionButton, Choice, Field, Form} from './controls';
import {Faint} from './layout';
import {cellsIn} from './notebook';
import {Source} from './source';

interface CommentDraft {
  file: string;
  line: string;
  text: string;
  /** Of the comment that is being edited. */ id?: number;
}

function CommentForm({
  id,
  files,
  draft,
  setDraft,
}: {
  id: number;
  files: SourceFile[];
  draft: CommentDraft;
  setDraft: (draft?: CommentDraft) => void;
}): JSX.Element {
  const first = useRef<HTMLInputElement>(null);
  const text = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!draft.text) (draft.line ? text : first).current?.focus();
  }, []);
  const save = async (): Promise<void> => {
    if (draft.id) await api(`submissions/${id}/comments/${draft.id}`, {method: 'PATCH', body: {text: draft.text}});
    else await api(`submissions/${id}/comments`, {method: 'POST', body: {...draft, line: Number(draft.line.normalize('NFKC'))}});
    setDraft(undefined);
    refreshAll();
  };
  return (
    <div class="comment">
      <Form action={save}>
        <div class={draft.id ? undefined : 'controls'} hidden={Boolean(draft.id)}>
          <Field label="Line">
            <input
              ref={first}
              class="short"
              inputMode="numeric"
              required
              value={draft.line}
              onInput={(event) => setDraft({...draft, line: event.currentTarget.value})}
            />
          </Field>
          {files.length > 1 && (
            <Choice
              label="File"
              value={draft.file}
              options={files.map(({name}) => [name, name])}
              onChange={(file) => setDraft({...draft, file})}
            />
          )}
        </div>
        <Field label="Comment on the line">
          <textarea
            ref={text}
            rows={2}
            required
            value={draft.text}
            onInput={(event) => setDraft({...draft, text: event.currentTarget.value})}
          />
        </Field>
        <div class="controls">
          <button class="primary">{draft.id ? 'Save comment' : 'Add comment'}</button>
          <button type="button" onClick={() => setDraft(undefined)}>
            Discard
          </button>
        </div>
      </Form>
    </div>
  );
}

function Attachments({id}: {id: number}): JSX.Element {
  return (
    <>
      {useSources(id).data?.attachments?.map(({name, bytes}) => {
        const href = `api/v1/${route(['submissions', id, 'file'], {name})}`;
        return (
          <figure class="attached">
            <figcaption>
              <a href={href}>{name}</a> <Faint>{Math.ceil(bytes / 1024)} KiB</Faint>
            </figcaption>
            {/\.(png|jpe?g|gif)$/i.test(name) && <img src={href} alt={name} loading="lazy" />}
          </figure>
        );
      })}
    </>
  );
}

/** A submission's files, with the grader's and the staff's remarks at their lines. */
export function CommentedSources({
  submission,
  files,
  mayComment,
}: {
  submission: Submission;
  files: SourceFile[];
  mayComment: boolean;
}): JSX.Element {
  const {id, comments, result} = submission;
  const [draft, setDraft] = useDraft<CommentDraft>(`comment ${id}`);
  const diagnostics = result ? diagnosticsIn(files, [result.compile_log], result.diagnosis) : [];
  const remove = (comment: number) => (): Promise<void> =>
    api(`submissions/${id}/comments/${comment}`, {method: 'DELETE'}).then(refreshAll);
  const below = ({name, text}: SourceFile): ((line: number) => JSX.Element) => {
    const last = (name.endsWith('.ipynb') && cellsIn(text)?.length) || text.trimEnd().split('\n').length;
    return (line) => {
      const isHere = (remark: {file: string; line: number}): boolean =>
        remark.file === name && Math.min(remark.line, last) === line;
      return (
        <>
          {diagnostics.filter(isHere).map((diagnostic) => (
            <div class={`remark ${diagnostic.severity}`}>{diagnostic.message}</div>
          ))}
          {comments.filter(isHere).map((comment) => (
            <div class="comment lines" key={comment.id}>
              {comment.text} <Faint>{comment.author}</Faint>{' '}
              {mayComment && (
                <>
                  <button onClick={() => setDraft({...comment, line: String(comment.line)})}>Edit</button> ·{' '}
                  <ActionButton action={remove(comment.id)}>Remove</ActionButton>
                </>
              )}
            </div>
          ))}
        </>
      );
    };
  };
  const start = (file: string, line: string): void => setDraft({file, line, text: draft?.text ?? ''});
  return (
    <>
      {files.map((file) => (
        <Source
          file={file}
          language={submission.language}
          below={below(file)}
          marked={diagnostics.filter((diagnostic) => diagnostic.file === file.name).map(({line}) => line)}
          onLine={mayComment ? (line) => start(file.name, String(line)) : undefined}
        />
      ))}
      <Attachments id={id} />
      {mayComment &&
        (draft ? (
          <div class="docked">
            <CommentForm id={id} files={files} draft={draft} setDraft={setDraft} />
          </div>
        ) : (
          <p class="screen">
            <button data-key="c" onClick={() => start(files[0]?.name ?? '', '')}>
              Comment on a line
            </button>{' '}
            <Faint>or click its number</Faint>
          </p>
        ))}
    </>
  );
}
