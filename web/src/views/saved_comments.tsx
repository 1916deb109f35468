// Comments that are written once, and given to any number of students.
import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {refreshAll, useResource} from '../api/resource';
import type {Assignment, SavedComment, SavedComments} from '../api/types';
import {ActionButton, Choice, ConfirmButton, TextField} from '../components/controls';
import {number} from '../components/format';

interface Props {
  /** The route of the assignment's saved comments. */
  path: string;
  assignment: Assignment;
  /** The box that gives the comment of that id to the student. */
  checkbox: (label: string, id: string) => JSX.Element;
  give: (id: string) => void;
}

function CommentEditor({
  path,
  assignment,
  give,
  comment,
  close,
}: Omit<Props, 'checkbox'> & {comment: SavedComment; close: () => void}): JSX.Element {
  const [text, setText] = useState(comment.text);
  const [part, setPart] = useState(comment.part);
  const [points, setPoints] = useState(String(comment.points || ''));
  const send = (method: 'POST' | 'PUT' | 'DELETE') => async (): Promise<void> => {
    const body = {text, part, points: part ? Number(points.replace(',', '.').replace('−', '-')) : 0};
    const {id} = await api<{id: number}>(comment.id ? `${path}/${comment.id}` : path, {method, body});
    if (method === 'POST') give(String(id));
    close();
    refreshAll();
  };
  return (
    // Enter would otherwise save the marks around it, and go to the next student.
    <div
      class="comment"
      onKeyDown={(event) => event.key === 'Enter' && event.target instanceof HTMLInputElement && event.preventDefault()}
    >
      <TextField label="Its text" value={text} onInput={setText} />
      {assignment.rubric.length > 0 && (
        <div class="controls">
          <Choice
            label="It counts in"
            value={part}
            options={[...assignment.rubric.map(({name}): [string, string] => [name, name]), ['', 'No part']]}
            onChange={setPart}
          />
          {part && <TextField class="short" label="Its points, as -2" value={points} onInput={setPoints} />}
        </div>
      )}
      <div class="controls">
        <ActionButton class="secondary" action={send(comment.id ? 'PUT' : 'POST')}>
          {comment.id ? 'Change it for all who have it' : 'Keep it'}
        </ActionButton>
        {comment.id && (
          <ConfirmButton action={send('DELETE')} question="All who have it lose it, with its points.">
            Remove it
          </ConfirmButton>
        )}
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </div>
  );
}

export function SavedCommentList({checkbox, ...props}: Props): JSX.Element {
  const comments = useResource<SavedComments>(props.path, 30_000).data?.comments ?? [];
  const [edited, setEdited] = useState<SavedComment>();
  return (
    <div class="screen">
      {comments.map((comment) => (
        <div class="saved-comment" key={comment.id}>
          {checkbox(
            comment.part
              ? `${comment.text} (${comment.part} ${comment.points > 0 ? '+' : ''}${number(comment.points)})`
              : comment.text,
            String(comment.id),
          )}
          <button type="button" aria-label={`Edit ${comment.text}`} onClick={() => setEdited(comment)}>
            Edit
          </button>
        </div>
      ))}
      {comments.some(({part}) => part) && (
        <p class="hint faint">Their points are added to the mark above, or to the part's full points if that is empty.</p>
      )}
      {edited ? (
        <CommentEditor key={edited.id} {...props} comment={edited} close={() => setEdited(undefined)} />
      ) : (
        <button type="button" onClick={() => setEdited({text: '', part: props.assignment.rubric[0]?.name ?? '', points: 0})}>
          Write a comment to use again
        </button>
      )}
    </div>
  );
}
