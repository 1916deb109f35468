// The half of a problem's page where files are handed in as they are, for an autograder.
import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {useSubmission, useSubmissions} from '../api/hooks';
import {refreshAll, useResource} from '../api/resource';
import type {Assignment, Leaderboard, Place, Problem} from '../api/types';
import {useAction} from '../components/controls';
import {number, plural} from '../components/format';
import {SubmissionResult} from '../components/grade';
import {Faint, Section} from '../components/layout';
import {costOfAttempt, WhatCounts} from '../components/rules';
import {SubmissionTable} from '../components/submission_table';
import {Table} from '../components/table';
import {type ChosenFile, inBase64, readChosen} from '../editor/chosen_files';
import {link, placeOf, problemParts, route} from '../state/router';
import {useMe} from '../state/session';

function LeaderboardView({place}: {place: Place}): JSX.Element | null {
  const board = useResource<Leaderboard>(route([...problemParts(place), 'leaderboard']), 120_000).data;
  if (!board?.rows.length) return null;
  return (
    <Section title="Leaderboard">
      <Table
        label="Leaderboard"
        rows={board.rows.map((row, i) => ({...row, rank: i + 1}))}
        columns={[
          {title: 'Rank', cell: ({rank}) => rank, sortKey: ({rank}) => rank},
          {title: 'Student', cell: ({user}) => user ?? <Faint>another student</Faint>},
          ...board.columns.map((title, i) => ({
            title,
            cell: ({values}: Leaderboard['rows'][number]) => (typeof values[i] === 'number' ? number(values[i]) : values[i]),
            sortKey: ({values}: Leaderboard['rows'][number]) => values[i] ?? '',
          })),
        ]}
      />
    </Section>
  );
}

export function Uploading({place, problem, assignment}: {place: Place; problem: Problem; assignment?: Assignment}): JSX.Element {
  const me = useMe();
  // The key makes sending the same choice again safe, should a reply be lost.
  const [chosen, setChosen] = useState<{files: ChosenFile[]; key: string}>();
  const [submitted, setSubmitted] = useState(0);
  const {perform, isBusy, failure} = useAction();
  const attempts = useSubmissions({...placeOf(place), user: me.name, limit: 5}, 120_000).data?.submissions ?? [];
  const latest = Math.max(submitted, attempts[0]?.id ?? 0);
  const submission = useSubmission(latest).data;
  const own = assignment?.problems.find(({id}) => id === problem.id);
  const left = own?.attempts_left;
  const cost = assignment && own && costOfAttempt(assignment, own);
  const obstacle =
    assignment?.role === 'student' && (assignment.closed ? 'The assignment has closed.' : left === 0 && 'No attempts are left.');

  const take = (picked: FileList | null | undefined): void => {
    // A folder's own history and hidden files are no part of the work.
    const files = [...(picked ?? [])].filter((file) => !/(^|\/)(\.|node_modules\/)/.test(file.webkitRelativePath));
    if (files.length > 0)
      perform(async () => setChosen({files: await readChosen(files, problem.max_bytes), key: `${Date.now()} ${Math.random()}`}));
  };
  const choose = ({currentTarget: picker}: JSX.TargetedEvent<HTMLInputElement>): void => {
    take(picker.files);
    picker.value = '';
  };
  const submit = (): void =>
    perform(async () => {
      if (!chosen) throw new Error('Choose your files first.');
      const body = {files: await inBase64(chosen.files)};
      const path = route(['submissions'], placeOf(place));
      setSubmitted((await api<{id: number}>(path, {method: 'POST', body, idempotencyKey: chosen.key, timeoutMs: 300_000})).id);
      setChosen(undefined);
      refreshAll();
    });

  return (
    <div>
      <section
        aria-label="Your solution"
        class="screen"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          take(event.dataTransfer?.files);
        }}
      >
        {problem.starter_files && (
          <p>
            <a href={`api/v1/${route([...problemParts(place), 'attachment'], {name: 'starter.zip'})}`}>
              Download the files to start from
            </a>{' '}
            <Faint>{plural(problem.starter_files.length, 'file')}</Faint>
          </p>
        )}
        <div class="controls">
          <label class="secondary picker">
            Choose files or a zip…
            <input type="file" multiple onChange={choose} />
          </label>
          <label class="secondary picker">
            Choose a folder…
            <input type="file" {...{webkitdirectory: true}} onChange={choose} />
          </label>
        </div>
        <p role="status">
          {chosen ? (
            chosen.files.map(({name}) => name).join(', ')
          ) : (
            <Faint>No files are chosen. You can also drop them here.</Faint>
          )}
        </p>
        {cost && !obstacle && <p class="remark">{cost}</p>}
        <div class="controls" aria-busy={isBusy}>
          <button class="primary" disabled={Boolean(obstacle)} onClick={submit}>
            Submit
          </button>
          <Faint>{obstacle || (typeof left === 'number' && `${plural(left, 'attempt')} left.`)}</Faint>
        </div>
        {failure}
      </section>
      {submission && (
        <section>
          <h2>
            Latest: <a href={link(['submissions', latest])}>attempt #{latest}</a>
          </h2>
          {own && <WhatCounts problem={own} submission={submission} />}
          <SubmissionResult submission={submission} />
        </section>
      )}
      {attempts.length > 0 && (
        <Section title="Your attempts">
          <SubmissionTable rows={attempts} counted={[own?.counts]} users={(assignment?.team?.length ?? 0) > 1} />
        </Section>
      )}
      {assignment && <LeaderboardView place={place} />}
    </div>
  );
}
