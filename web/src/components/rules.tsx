// An assignment's rules about time and attempts, in sentences.
import type {JSX} from 'preact';

import type {AssignedProblem, Assignment, SubmissionSummary} from '../api/types';
import {number, outOf, percent, period, plural} from './format';
import {Faint} from './layout';

export function lateRule({deadline, closes, rules}: Assignment): string {
  if (!deadline || deadline === closes) return closes ? 'No late work is taken.' : '';
  if (rules.penalty === 0) return 'Late work loses nothing.';
  const grace = rules.grace_ms > 0 ? ` The first ${period(rules.grace_ms)} are free.` : '';
  if (!rules.per_ms) return `Late work loses ${percent(Math.min(rules.penalty, rules.max_penalty))}.${grace}`;
  const most = rules.max_penalty < 1 ? `, up to ${percent(rules.max_penalty)}` : '';
  return `Late work loses ${percent(rules.penalty)} for each ${period(rules.per_ms).replace(/^1 /, '')} begun${most}.${grace}`;
}

export const attemptRule = ({rules: {attempt}}: Assignment): string =>
  attempt === 'last' ? 'Your last attempt counts, even if it scores less.' : `Your ${attempt} attempt counts.`;

function lateDayRule({rules, late_days_left: left, late_days_spent: spent = 0}: Assignment): string {
  if (rules.late_days === 0) return '';
  const balance = left === undefined ? '' : ` You have ${left} left for the term${spent > 0 ? `, and spent ${spent} here` : ''}.`;
  return `Up to ${plural(rules.late_days, 'late day')} can be spent on it.${balance}`;
}

export const RulesInWords = ({assignment}: {assignment: Assignment}): JSX.Element => (
  <p class="faint rules">{[lateRule(assignment), lateDayRule(assignment), attemptRule(assignment)].filter(Boolean).join(' ')}</p>
);

/** What handing in now would cost. Empty if it costs nothing. */
export function costOfAttempt({rules}: Assignment, problem: AssignedProblem): string {
  const {next_attempt: next, score, max_score: most} = problem;
  if (!next) return '';
  const sentences = [];
  if (rules.attempt === 'first' && problem.handed_in) return 'Your first attempt counts, so another will not change your score.';
  if (next.late_days > 0) sentences.push(`Submitting now can spend ${plural(next.late_days, 'late day')}.`);
  if (next.penalty === null) sentences.push('It is late, and may lose points.');
  if (next.penalty) {
    const best = most * (1 - next.penalty);
    sentences.push(
      `It is late: this attempt loses ${percent(next.penalty)}, and can earn at most ${number(best)} of ${number(most)}.`,
    );
    if (rules.attempt === 'last' && score && score > best && !problem.overridden)
      sentences.push(`It would replace your ${number(score)}.`);
  }
  return [
    ...sentences,
    ...next.losses.map(
      ({title, points}) => `${title} would then lose ${plural(Number(number(points)), 'point')}, for lack of late days.`,
    ),
  ].join(' ');
}

/** How a problem's score follows from its attempt's. Nothing if they are the same. */
export function ScoreOrigin({problem, attemptMost}: {problem: AssignedProblem; attemptMost?: number}): JSX.Element | null {
  const {earned, late_penalty: penalty, max_score: most, overridden} = problem;
  const reasons = overridden
    ? ['set by staff']
    : [
        attemptMost !== undefined &&
          attemptMost !== most &&
          `an attempt's ${number(attemptMost)} points count as ${number(most)} here`,
        penalty && `${number(earned)} earned, less ${percent(penalty)} for lateness`,
      ].filter(Boolean);
  return reasons.length > 0 ? <Faint> ({reasons.join('; ')})</Faint> : null;
}

/** Says, beside an attempt's own score, what the student gets for the problem. */
export function WhatCounts({problem, submission}: {problem: AssignedProblem; submission: SubmissionSummary}): JSX.Element | null {
  if (!problem.counts || submission.status !== 'done') return null;
  const which = problem.counts === submission.id ? 'This attempt counts' : `Attempt #${problem.counts} counts, not this one`;
  return (
    <p>
      {which}. Your score for the problem is <b class="whole">{outOf(problem.score, problem.max_score)}</b>
      <ScoreOrigin problem={problem} attemptMost={submission.max_score} />.
    </p>
  );
}
