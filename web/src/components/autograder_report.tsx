import type {JSX} from 'preact';

import type {Grade, Visibility} from '../api/types';
import {number, outOf} from './format';
import {Faint, Output} from './layout';
import {VerdictLabel} from './verdict';

const WHEN: Record<Visibility, string> = {
  visible: '',
  after_due_date: 'students see this after the due date',
  after_published: 'students see this once the tests are released',
  hidden: 'students never see this',
};

/** The results of a problem that brings its own autograder. */
export function AutograderResults({grade}: {grade: Grade}): JSX.Element {
  return (
    <>
      {grade.report?.printouts.map(({title, text, visibility}) =>
        visibility === 'visible' ? (
          <Output title={title} text={text} />
        ) : (
          <details open={grade.verdict === 'JE'}>
            <summary>
              {title} <Faint>{WHEN[visibility]}</Faint>
            </summary>
            <Output text={text} />
          </details>
        ),
      )}
      {grade.verdict !== 'JE' &&
        grade.tests.map(({name, verdict, score, max_score: most, message, visibility = 'visible'}) => (
          <div class="reported">
            <p>
              <VerdictLabel code={verdict}>{verdict === 'AC' ? 'Passed' : 'Failed'}</VerdictLabel> {name}{' '}
              <Faint>
                {most === undefined ? score !== undefined && number(score) : outOf(score ?? 0, most)}
                {WHEN[visibility] && `, ${WHEN[visibility]}`}
              </Faint>
            </p>
            {message && <Output text={message} />}
          </div>
        ))}
    </>
  );
}
