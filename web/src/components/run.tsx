import type {JSX} from 'preact';
import {useEffect, useState} from 'preact/hooks';

import {type Resource, useResource, whileWaiting} from '../api/resource';
import type {Run, RunCase, RunResult} from '../api/types';
import {CheckList, CompileLog, DiagnosisView, ExampleView} from './findings';
import {mebibytes} from './format';
import {Faint, Output, Pending, Warning} from './layout';
import {VerdictLabel} from './verdict';

/** A finished run is not asked for again, since the daemon soon forgets it. */
export function useRun(id?: number): Resource<Run> {
  const [finished, setFinished] = useState<{id?: number; data: Run}>();
  const known = finished?.id === id ? finished : undefined;
  const run = useResource<Run>(id && !known ? `runs/${id}` : null, (_, elapsedMs) => whileWaiting(elapsedMs));
  useEffect(() => {
    if (run.data?.result) setFinished({id, data: run.data});
  }, [run.data]);
  return known ?? run;
}

export const resultOf = ({data}: Resource<Run>): RunResult | undefined =>
  data?.result && 'cases' in data.result ? data.result : undefined;

function CaseView({of, open}: {of: RunCase; open: boolean}): JSX.Element {
  return (
    <details open={open}>
      <summary>
        {of.name}{' '}
        {of.verdict && (
          <>
            <VerdictLabel code={of.verdict}>{of.verdict === 'SKIP' ? 'ran; its output is not checked' : undefined}</VerdictLabel>
            <Faint>
              {' '}
              {of.time_ms} ms, {mebibytes(of.memory_kib)}
            </Faint>
          </>
        )}
      </summary>
      {of.note && <Warning>{of.note}</Warning>}
      <ExampleView example={of} />
      {of.attachments?.map(({title, text}) => (
        <Output title={title} text={text} />
      ))}
      {of.stderr && <Output title="Standard error" text={of.stderr} />}
    </details>
  );
}

function summaryOf({compiled, checks, cases}: RunResult): string {
  if (!compiled)
    return checks.some((check) => !check.passed && check.max_score === 0) ? 'It fails a check.' : 'It does not compile.';
  if (cases.length === 0) return 'It compiles. This problem has no samples.';
  return cases.length === 1 ? 'Finished.' : `${cases.filter(({verdict}) => verdict === 'AC').length} of ${cases.length} passed.`;
}

export function RunView({run}: {run: Resource<Run>}): JSX.Element {
  if (run.error) return <Pending of={[run]} />;
  const failure = run.data?.result && 'failure' in run.data.result && run.data.result.failure;
  if (failure) return <Warning>{failure}</Warning>;
  const result = resultOf(run);
  const firstFailure = result?.cases.find(({verdict}) => verdict !== 'AC');
  return (
    <div>
      <p role="status">{result ? summaryOf(result) : 'Running…'}</p>
      {result && (
        <>
          <DiagnosisView of={result.diagnosis} />
          <CheckList checks={result.checks} />
          <CompileLog log={result.compile_log} open={!result.compiled} />
          {result.cases.map((each) => (
            <CaseView of={each} open={each === firstFailure || result.cases.length === 1} />
          ))}
        </>
      )}
    </div>
  );
}
