import type {JSX} from 'preact';
import {useEffect, useRef, useState} from 'preact/hooks';

import {api} from '../api/client';
import {useAssignment, useSources, useSubmission, useSubmissions} from '../api/hooks';
import {refreshAll, useResource} from '../api/resource';
import type {Assignment, Attachment, Place, Problem, SourceFile, Submission, Test} from '../api/types';
import {Due, trailTo} from '../components/assignment_heading';
import {Field, useAction} from '../components/controls';
import {limitsText, number, plural} from '../components/format';
import {SubmissionResult} from '../components/grade';
import {Faint, Heading, Output, Pending, Section} from '../components/layout';
import {costOfAttempt, RulesInWords, ScoreOrigin, WhatCounts} from '../components/rules';
import {Source} from '../components/source';
import {resultOf, RunView, useRun} from '../components/run';
import {StatementView} from '../components/statement';
import {SubmissionTable} from '../components/submission_table';
import {hasResult, Score} from '../components/verdict';
import {diagnosticsIn} from '../editor/diagnostics';
import {useSubmitKey} from '../editor/use_submit_key';
import {useOwnInput, useSeenAttempt, useWork, type WorkState} from '../editor/use_work';
import {hasSameFiles} from '../editor/work';
import {Workspace} from '../editor/workspace';
import {link, placeOf, problemLink, problemParts, route} from '../state/router';
import {useMe} from '../state/session';
import {Uploading} from './upload';

/** Stands for an attachment in the browser's storage, which has no room for the file itself. */
function checksumOf(text: string): string {
  let sum = 0;
  for (let i = 0; i < text.length; ++i) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  return `${text.length} ${sum}`;
}

interface Props {
  place: Place;
  problem: Problem;
  assignment?: Assignment;
}

const LATEST = 5;

function AllTests({place}: {place: Place}): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const tests = useResource<{tests: Test[]}>(isOpen ? route([...problemParts(place), 'tests']) : null, Infinity);
  return (
    <section>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>All tests</summary>
        {tests.data?.tests.map((test) => (
          <div class="example">
            <Output title={test.name} text={test.input} />
            <Output title="Answer" text={test.answer} />
          </div>
        )) ??
          (isOpen && <Pending of={[tests]} />)}
      </details>
    </section>
  );
}

function ProvidedFiles({problem, language}: {problem: Problem; language: string}): JSX.Element | null {
  const files = problem.provided?.[language];
  return files?.length ? (
    <Section title="Provided files">
      <p class="faint">These are added to your own. You need not hand them in.</p>
      {files.map((file) => (
        <details>
          <summary>{file.name}</summary>
          <Source file={file} language={language} />
        </details>
      ))}
    </Section>
  ) : null;
}

/** Puts an earlier attempt into the editor, once. */
function useEarlierAttempt(id: string | null, place: Place, {replace}: WorkState): void {
  const language = useSubmission(id).data?.language;
  const files = useSources(id, {exact: true}).data?.files;
  useEffect(() => {
    if (!language || !files) return;
    replace(() => ({language, files}));
    location.replace(problemLink(place));
  }, [language, files]);
}

/** The latest attempt, if it was made in another browser or by a teammate. A browser without a draft starts from it. */
function NewerAttempt({
  place,
  state,
  attempt,
  files,
}: {
  place: Place;
  state: WorkState;
  attempt: Submission;
  files: SourceFile[];
}): JSX.Element | null {
  const [seen = 0, setSeen] = useSeenAttempt(place);
  const isInEditor = hasSameFiles(state.work, files);
  const take = (): void => state.replace(() => ({language: attempt.language, files}));
  useEffect(() => {
    if (state.isNew) state.edit({language: attempt.language, files});
  }, [attempt.id]);
  useEffect(() => {
    if (isInEditor && seen < attempt.id) setSeen(attempt.id);
  }, [isInEditor, attempt.id]);
  if (state.isNew || isInEditor || seen >= attempt.id) return null;
  return (
    <div class="screen" role="status">
      <p class="remark">Attempt #{attempt.id} was made elsewhere, and is not the code below.</p>
      <div class="controls">
        <button class="secondary" onClick={take}>
          Go on from it
        </button>
        <button onClick={() => setSeen(attempt.id)}>Keep this code</button>
      </div>
    </div>
  );
}

function Solving({place, problem, assignment, state}: Props & {state: WorkState}): JSX.Element {
  const me = useMe();
  const {work} = state;
  const [ownInput, setInput] = useOwnInput(place);
  const input = ownInput ?? problem.sample_call ?? '';
  const {keyFor, forget} = useSubmitKey(place);
  const inputBox = useRef<HTMLTextAreaElement>(null);
  const results = useRef<HTMLElement>(null);
  const {perform, isBusy, failure} = useAction();
  const [running, setRunning] = useState<{id: number; files: SourceFile[]}>();
  const [attached, setAttached] = useState<Attachment[]>([]);
  const [submitted, setSubmitted] = useState(0);
  const attempts = useSubmissions({...placeOf(place), user: me.name, limit: LATEST}, 120_000);
  const latest = Math.max(submitted, attempts.data?.submissions[0]?.id ?? 0);
  const submission = useSubmission(latest).data;
  const sources = useSources(latest, {exact: true}).data?.files ?? [];
  const [, setSeen] = useSeenAttempt(place);
  const run = useRun(running?.id);
  useEffect(() => {
    if (submitted && submission?.status === 'done') refreshAll();
  }, [submitted, submission?.status]);
  useEffect(() => {
    if (submitted || running) results.current?.scrollIntoView({block: 'nearest'});
  }, [submitted, running]);

  useEffect(() => {
    if (submission?.verdict === 'JE') forget();
  }, [submission?.verdict]);

  const send = async (to: string, more: object = {}, idempotencyKey?: string): Promise<number> =>
    (
      await api<{id: number}>(route([to], {...placeOf(place), language: work.language}), {
        method: 'POST',
        body: {files: work.files, ...more},
        idempotencyKey,
      })
    ).id;
  const runOn = (own?: string): void =>
    perform(async () => setRunning({id: await send('runs', {input: own?.replace(/(?<=[^\n])$/, '\n')}), files: work.files}));
  const submit = (): void =>
    perform(async () => {
      const id = await send(
        'submissions',
        {files: [...work.files, ...attached]},
        keyFor({...work, files: [...work.files, ...attached.map(({name, base64}) => ({name, text: checksumOf(base64)}))]}),
      );
      setSeen(id);
      setSubmitted(id);
      setRunning(undefined);
      refreshAll();
    });
  const takeInput = (text: string): void => {
    setInput(text);
    inputBox.current?.focus();
  };

  const ran = resultOf(run);
  const grade = submission?.result;
  const diagnosedFiles = running?.files ?? sources;
  const diagnostics = running
    ? diagnosticsIn(diagnosedFiles, ran ? [ran.compile_log, ...ran.cases.map(({stderr}) => stderr)] : [], ran?.diagnosis)
    : diagnosticsIn(diagnosedFiles, grade ? [grade.compile_log, ...grade.tests.map(({stderr}) => stderr)] : [], grade?.diagnosis);
  const own = assignment?.problems.find(({id}) => id === problem.id);
  const left = own?.attempts_left;
  const cost = assignment && own && costOfAttempt(assignment, own);
  const obstacle =
    assignment?.role === 'student' && (assignment.closed ? 'The assignment has closed.' : left === 0 && 'No attempts are left.');
  const takesInput = problem.takes_input !== false;

  return (
    <div>
      <section aria-label="Your solution">
        {submission && sources.length > 0 && <NewerAttempt place={place} state={state} attempt={submission} files={sources} />}
        <Workspace
          place={place}
          problem={problem}
          state={state}
          diagnostics={diagnostics}
          diagnosedFiles={diagnosedFiles}
          attached={attached}
          onAttached={setAttached}
          onRun={() => runOn(takesInput && ownInput ? ownInput : undefined)}
        />
        <div class="screen">
          {takesInput && (
            <Field label={problem.sample_call ? 'Your own input: calls, one on each line' : 'Your own input'}>
              <textarea
                ref={inputBox}
                class="mono"
                rows={Math.min(Math.max(input.split('\n').length, 2), 12)}
                spellcheck={false}
                value={input}
                onInput={(event) => setInput(event.currentTarget.value)}
              />
            </Field>
          )}
          {cost && !obstacle && (
            <p class="remark" role="status">
              {cost}
            </p>
          )}
          <div class="controls" aria-busy={isBusy}>
            <button class="secondary" onClick={() => runOn()}>
              Run samples
            </button>
            {takesInput && (
              <button class="secondary" onClick={() => runOn(input)}>
                Run my input
              </button>
            )}
            <button class="primary" disabled={Boolean(obstacle)} onClick={submit}>
              Submit
            </button>
            <Faint>{obstacle || (typeof left === 'number' && `${plural(left, 'attempt')} left.`)} Running uses no attempt.</Faint>
          </div>
          {failure}
        </div>
      </section>
      {running && (
        <section ref={results}>
          <h2>Run</h2>
          <RunView run={run} />
        </section>
      )}
      {latest > 0 && (
        <section ref={running ? undefined : results}>
          <h2>
            Latest: <a href={link(['submissions', latest])}>attempt #{latest}</a>
            {submission && submission.user !== me.name && `, by ${submission.full_name || submission.user}`}
          </h2>
          {own && submission && <WhatCounts problem={own} submission={submission} />}
          {submission ? (
            <SubmissionResult submission={submission} onInput={takeInput} seesHidden={assignment?.tests_shown ?? me.staff} />
          ) : (
            <Pending of={[]} />
          )}
        </section>
      )}
      {attempts.data && latest > 0 && (
        <Section title="Your attempts">
          <SubmissionTable rows={attempts.data.submissions} counted={[own?.counts]} users={(assignment?.team?.length ?? 0) > 1} />
          {attempts.data.submissions.length === LATEST && (
            <p>
              <a href={link(['submissions'], {...placeOf(place), user: me.name})}>All of them</a>
            </p>
          )}
        </Section>
      )}
    </div>
  );
}

/** `state` is the editor's, and absent where files are handed in as they are. */
function Page({place, problem, assignment, state}: Props & {state?: WorkState}): JSX.Element {
  const own = assignment?.problems.find(({id}) => id === problem.id);
  return (
    <>
      <Heading
        title={problem.title}
        trail={assignment && place.course ? trailTo(place.course, assignment) : [['Problems', link(['problems'])]]}
      >
        {state && (
          <span>
            {limitsText(problem.language_limits[state.language.id] ?? problem.limits)} in {state.language.name}
            {problem.limits.time_multiple !== undefined && '; more time on a slow machine'}
          </span>
        )}
        {own && hasResult(own) && !assignment?.withheld ? (
          <span>
            <Score score={own.score} most={own.max_score} />
            <ScoreOrigin problem={own} attemptMost={problem.max_score} />
          </span>
        ) : (
          (own ?? problem).max_score > 0 && <span>{number((own ?? problem).max_score)} points</span>
        )}
        {assignment && (assignment.deadline ?? assignment.closes) && (
          <span>
            Due <Due assignment={assignment} />
          </span>
        )}
      </Heading>
      {assignment && <RulesInWords assignment={assignment} />}
      <div class="split">
        <div>
          <StatementView problem={problem} place={place} />
          {state && <ProvidedFiles problem={problem} language={state.language.id} />}
          {state && assignment?.tests_shown && <AllTests place={place} />}
        </div>
        {state ? (
          <Solving place={place} problem={problem} assignment={assignment} state={state} />
        ) : (
          <Uploading place={place} problem={problem} assignment={assignment} />
        )}
      </div>
    </>
  );
}

function WithEditor({from, ...props}: Props & {from: string | null}): JSX.Element {
  const state = useWork(props.place, props.problem);
  useEarlierAttempt(from, props.place, state);
  return <Page {...props} state={state} />;
}

/** `from` is the id of an attempt to go on from. */
export function ProblemView({place, from}: {place: Place; from: string | null}): JSX.Element {
  const problem = useResource<Problem>(route(problemParts(place)), ({samples}, elapsedMs) =>
    samples.length === 0 && elapsedMs < 30_000 ? 3000 : 120_000,
  );
  const assignment = useAssignment(place);
  if (!problem.data || (place.course && !assignment.data)) return <Pending page of={[problem, assignment]} />;
  if (problem.data.takes_folder) return <Page place={place} problem={problem.data} assignment={assignment.data} />;
  return <WithEditor place={place} problem={problem.data} assignment={assignment.data} from={from} />;
}
