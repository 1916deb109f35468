import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import type {Grade, Submission, TestResult} from '../api/types';
import {AutograderResults} from './autograder_report';
import {ActionButton} from './controls';
import {CheckList, CompileLog, DiagnosisView, ExampleView} from './findings';
import {mebibytes, outOf} from './format';
import {Faint, Output} from './layout';
import {RunView, useRun} from './run';
import {Table} from './table';
import {Outcome, VerdictLabel} from './verdict';

interface Options {
  /** Whether the viewer may see the hidden tests. */
  seesHidden?: boolean;
  /** Takes a counterexample as the user's own input. */
  onInput?: (input: string) => void;
}

const MAX_FAILURES_LISTED = 8;
const hasFailed = ({verdict}: TestResult): boolean => verdict !== 'AC' && verdict !== 'SKIP';

/** Outputs are not stored, so showing one takes a run, at `rerun`. */
function Failure({test, rerun}: {test: TestResult; rerun: string | false}): JSX.Element {
  const [id, setId] = useState<number>();
  const run = useRun(id);
  if (id) return <RunView run={run} />;
  return (
    <div class="failure">
      <p class="lines">
        <VerdictLabel code={test.verdict} /> {test.name}
        {test.message && `: ${test.message}`}
      </p>
      {test.stderr && <Output text={test.stderr} />}
      {rerun && (
        <ActionButton action={async () => setId((await api<{id: number}>(rerun, {method: 'POST'})).id)}>
          Show input, answer and output
        </ActionButton>
      )}
    </div>
  );
}

function Tests({grade, id, seesHidden}: Options & {grade: Grade; id?: number}): JSX.Element {
  const failures = grade.tests.filter((test) => hasFailed(test) && (test.visible || seesHidden));
  // A judge error's cause is shown once, above.
  const failure = (test: TestResult): JSX.Element | false =>
    test.verdict !== 'JE' && (
      <Failure
        key={test.name}
        test={test}
        rerun={id !== undefined && `submissions/${id}/tests/${grade.tests.indexOf(test)}/runs`}
      />
    );
  return (
    <>
      {grade.groups.map((group) => {
        const tests = grade.tests.filter((test) => test.group === group.name);
        return (
          tests.length > 0 && (
            <>
              <h3>
                {group.name} {grade.score !== null && group.max_score > 0 && <Faint>{outOf(group.score, group.max_score)}</Faint>}
              </h3>
              <div class="chips">
                {tests.map(({verdict}) => (
                  <span style={{'--colour': `var(--${verdict})`}}>{verdict}</span>
                ))}
              </div>
            </>
          )
        );
      })}
      {failures.slice(0, MAX_FAILURES_LISTED).map(failure)}
      {failures.length > MAX_FAILURES_LISTED && (
        <details>
          <summary>More failures</summary>
          {failures.slice(MAX_FAILURES_LISTED).map(failure)}
        </details>
      )}
      {grade.tests.length > 0 && (
        <details>
          <summary>
            Time and memory{' '}
            <Faint>
              at most {grade.time_ms} of {grade.time_limit_ms} ms, {mebibytes(grade.memory_kib)} of{' '}
              {mebibytes(grade.memory_limit_kib)}
            </Faint>
          </summary>
          <Table
            label="Tests"
            rows={grade.tests}
            columns={[
              {title: 'Test', cell: (test) => test.name},
              {
                title: 'Verdict',
                cell: ({verdict}) => (
                  <VerdictLabel code={verdict}>{verdict === 'SKIP' ? 'could not change the score' : undefined}</VerdictLabel>
                ),
              },
              {
                title: 'Time',
                cell: (test) => test.verdict !== 'SKIP' && (test.time_ms === null ? <Faint>hidden</Faint> : `${test.time_ms} ms`),
              },
              {
                title: 'Memory',
                cell: (test) => test.verdict !== 'SKIP' && test.memory_kib !== null && mebibytes(test.memory_kib),
              },
            ]}
          />
        </details>
      )}
    </>
  );
}

/** `id` is the submission's, where its tests can be run again. */
export function GradeView({grade, id, seesHidden, onInput}: Options & {grade: Grade; id?: number}): JSX.Element {
  const example = grade.counterexample;
  const input = example?.input;
  return (
    <>
      {grade.message && (grade.message.includes('\n') ? <Output text={grade.message} /> : <p>{grade.message}</p>)}
      {grade.cost !== undefined && <p>Its cost is {grade.cost}; lower is better.</p>}
      <DiagnosisView of={grade.diagnosis} />
      {example?.verdict && (
        <h3>
          A small input on which the program fails: <VerdictLabel code={example.verdict} />
        </h3>
      )}
      {example && <ExampleView example={example} />}
      {onInput && typeof input === 'string' && (
        <button class="secondary" onClick={() => onInput(input)}>
          Use as my input
        </button>
      )}
      <CheckList checks={grade.checks} />
      <CompileLog log={grade.compile_log} open={grade.verdict === 'CE'} />
      {grade.report && <AutograderResults grade={grade} />}
      {!grade.report && grade.verdict !== 'CE' && <Tests grade={grade} id={id} seesHidden={seesHidden} />}
    </>
  );
}

export function SubmissionResult({submission, ...options}: Options & {submission: Submission}): JSX.Element {
  const grade = submission.result ?? submission.progress;
  return (
    <>
      <p class="outcome" role="status">
        <Outcome of={submission} />
      </p>
      {submission.explaining && <p class="faint">Looking for a small input on which the program fails…</p>}
      {grade && (
        <GradeView
          key={submission.id}
          grade={grade}
          id={submission.result && !submission.withheld ? submission.id : undefined}
          {...options}
        />
      )}
    </>
  );
}
