import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {useResource, whileWaiting} from '../api/resource';
import type {Audit, Audits, InAssignment} from '../api/types';
import {AuditFindings} from '../components/audit';
import {ActionButton} from '../components/controls';
import {plural} from '../components/format';
import {assignmentParts, link, route} from '../state/router';

function ProblemAudit({course, assignment, audit, canAdd}: InAssignment & {audit: Audit; canAdd: boolean}): JSX.Element {
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const inputs = audit.tests.map(({input}) => input).filter((input) => !leftOut.includes(input));
  const add = async (): Promise<void> => {
    await api(route(['courses', course, 'versions']), {
      method: 'POST',
      body: {note: "Ask for the audit's tests", new_tests: {assignment, problem: audit.problem, inputs}},
    });
    location.hash = link(['edit', course]);
  };
  const choice = (input: string): JSX.Element | false =>
    canAdd &&
    audit.tests.length > 1 && (
      <label class="flag">
        <input
          type="checkbox"
          checked={inputs.includes(input)}
          onChange={() => setLeftOut(inputs.includes(input) ? [...leftOut, input] : leftOut.filter((each) => each !== input))}
        />{' '}
        Make this one a test
      </label>
    );
  return (
    <AuditFindings audit={audit} student={(id) => <a href={link(['marking', course, assignment, id])}>{id}</a>} beside={choice}>
      {canAdd ? (
        <ActionButton class="secondary" disabled={inputs.length === 0} action={add}>
          Add {plural(inputs.length, 'test')} to the draft
        </ActionButton>
      ) : (
        <p class="faint">
          To add them as tests, save{' '}
          <a class="in-text" href={`api/v1/${route([...assignmentParts(course, assignment), 'reports', 'json'])}`}>
            grades.json
          </a>
          , and run <code>grader harden PROBLEM --from grades.json --write</code> where the course is kept.
        </p>
      )}
    </AuditFindings>
  );
}

export function AssignmentAudit(within: InAssignment): JSX.Element | null {
  const {data} = useResource<Audits>(
    route([...assignmentParts(within.course, within.assignment), 'audit']),
    ({pending}, elapsedMs) => (pending ? 1000 + whileWaiting(elapsedMs) : 300_000),
  );
  return data ? (
    <>
      {data.audit.map((audit) => (
        <ProblemAudit key={audit.problem} {...within} audit={audit} canAdd={data.can_add} />
      ))}
      {data.notes.map((note) => (
        <p class="remark">Check the tests: {note}.</p>
      ))}
    </>
  ) : null;
}
