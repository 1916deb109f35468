// The pieces that a grade, a run and a common mistake have in common.
import type {JSX} from 'preact';

import type {Check, Diagnosis, Example, Mistake} from '../api/types';
import {Diff} from './diff';
import {outOf, plural} from './format';
import {type Children, Faint, Output} from './layout';
import {VerdictLabel} from './verdict';

export const DiagnosisView = ({of}: {of?: Diagnosis | null}): JSX.Element | null =>
  of ? (
    <p class="diagnosis">
      <b>What is wrong: </b>
      {of.file && `${of.file}, line ${of.line}: `}
      {of.message}.
    </p>
  ) : null;

export const CheckList = ({checks = []}: {checks?: Check[]}): JSX.Element => (
  <>
    {checks.map((check) => (
      <p class="lines">
        <VerdictLabel code={check.passed ? 'AC' : 'WA'}>
          {check.name} {check.passed ? 'passed' : 'failed'}
        </VerdictLabel>
        {check.max_score > 0 && <Faint> {outOf(check.score, check.max_score)}</Faint>}
        {check.message && `: ${check.message}`}
      </p>
    ))}
  </>
);

export const CompileLog = ({log, open}: {log: string; open: boolean}): JSX.Element | null =>
  log ? (
    <details open={open}>
      <summary>Compiler messages</summary>
      <Output text={log} />
    </details>
  ) : null;

const isLong = (text: string): boolean => text.trimEnd().includes('\n');

/** An input with the answer and the output, and where those differ. */
export function ExampleView({example}: {example: Example}): JSX.Element {
  const {input, expected, actual, verdict, dialogue, expected_dialogue: expectedDialogue} = example;
  const asTyped = (title: string, text?: string): string => (text ? `${title}, with the input as typed` : title);
  return (
    <>
      {(input || expected || actual) && (
        <div class="example">
          <Output title="Input" text={input ?? ''} />
          {expected !== null && <Output title={asTyped('Expected', expectedDialogue)} text={expectedDialogue ?? expected} />}
          <Output title={asTyped('Output', dialogue)} text={dialogue ?? actual ?? ''} />
        </div>
      )}
      {example.message && <p class="lines">{example.message}</p>}
      {example.diff ? (
        <Output title="With the blanks visible" text={example.diff} />
      ) : (
        verdict === 'WA' &&
        expected &&
        actual &&
        (isLong(expected) || isLong(actual)) && <Diff before={expected} after={actual} names={['expected', 'output']} />
      )}
    </>
  );
}

/** Its children name the students. */
export const CommonMistake = ({of, title, children}: Children & {of: Mistake; title?: string}): JSX.Element => (
  <div class="mistake">
    <h3>
      {title && `${title}: `}
      {plural(of.students.length, 'student')}
    </h3>
    <DiagnosisView of={of.diagnosis} />
    <ExampleView example={of.example} />
    <p class="facts">{children}</p>
  </div>
);
