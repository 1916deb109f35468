import type {JSX} from 'preact';

import type {AssignedProblem, SubmissionSummary, Verdict} from '../api/types';
import {number, outOf} from './format';
import {type Children, Faint} from './layout';

export const VERDICTS: Record<Verdict, string> = {
  AC: 'accepted',
  WA: 'wrong answer',
  TLE: 'time limit',
  MLE: 'memory limit',
  OLE: 'output limit',
  RE: 'runtime error',
  CE: 'compile error',
  JE: 'judge error',
  SKIP: 'skipped',
};

export const VerdictLabel = ({code, children}: Children & {code: Verdict}): JSX.Element => (
  <span class="verdict" style={{'--colour': `var(--${code})`}}>
    {children ?? VERDICTS[code]}
  </span>
);

export function Outcome({of}: {of: SubmissionSummary & {waiting_for?: string}}): JSX.Element {
  if (of.verdict)
    return (
      <>
        <VerdictLabel code={of.verdict} /> {of.score !== null && <b class="whole">{outOf(of.score, of.max_score)}</b>}
      </>
    );
  return <Faint>{of.status === 'done' ? 'handed in' : `${of.waiting_for ? `waiting for ${of.waiting_for}` : of.status}…`}</Faint>;
}

/** Coloured as the legend says. With `brief`, the maximum is left to the column's title. */
export function Score({score, most, brief}: {score: number | null | undefined; most: number; brief?: boolean}): JSX.Element {
  const text = brief ? number(score) : outOf(score, most);
  if (score === null || score === undefined) return <span class="whole">{text}</span>;
  return <VerdictLabel code={score >= most ? 'AC' : score > 0 ? 'TLE' : 'WA'}>{text}</VerdictLabel>;
}

export const ScoreLegend = ({children}: Children): JSX.Element => (
  <p class="legend">
    <VerdictLabel code="AC">full marks</VerdictLabel>
    <VerdictLabel code="TLE">some</VerdictLabel>
    <VerdictLabel code="WA">none</VerdictLabel>
    <span>– no grade yet</span>
    {children}
  </p>
);

/** Whether a student's own score for the problem means anything: they handed it in, or staff gave points. */
export const hasResult = (problem: AssignedProblem): boolean => Boolean(problem.handed_in || problem.score);
