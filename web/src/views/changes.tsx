// The change log: who did what to the grades, and each grade before and after.
import type {JSX} from 'preact';

import {useAssignment} from '../api/hooks';
import {useResource} from '../api/resource';
import type {Change, InAssignment} from '../api/types';
import {AssignmentHeading} from '../components/assignment_heading';
import {number, when} from '../components/format';
import {Pending} from '../components/layout';
import {Table} from '../components/table';
import {assignmentParts, link, route} from '../state/router';
import {describeValues} from './decision_fields';

function causeOf({set, rules, rejudge, regrade, problem, line_comment: comment, submission, through}: Change): string {
  const where = through ? `, ${through.student ? `for ${through.student} ` : ''}in ${through.assignment}` : '';
  if (set) return `Set ${describeValues(set)}${where}`;
  if (regrade)
    return regrade.answer
      ? `Answered the request about ${regrade.part}: “${regrade.answer}”`
      : `Asked for a regrade of ${regrade.part}: “${regrade.text}”`;
  if (rejudge) return `Applied rejudge #${rejudge} of ${problem}${where}`;
  if (!comment) return `Changed ${rules === 'changed' ? 'the rules' : rules}`;
  const deed =
    comment.old === null
      ? `Wrote “${comment.new}”`
      : comment.new === null
        ? `Removed “${comment.old}”`
        : `Changed “${comment.old}” to “${comment.new}”`;
  return `${deed} at ${comment.file}, line ${comment.line} of attempt #${submission}`;
}

/** Without a `student`, everyone's. */
export function ChangeTable({within, student}: {within: InAssignment; student?: string}): JSX.Element {
  const log = useResource<{changes: Change[]}>(
    route([...assignmentParts(within.course, within.assignment), 'changes'], {student}),
  );
  if (!log.data) return <Pending of={[log]} />;
  return (
    <Table
      label="Changes"
      rows={log.data.changes}
      empty="Nothing has been changed."
      columns={[
        {title: 'Time', cell: ({time}) => when(time)},
        !student && {
          title: 'Student',
          cell: ({student: id}) => (id ? <a href={link(['marking', within.course, within.assignment, id])}>{id}</a> : 'everyone'),
        },
        {title: 'By', cell: ({author}) => author},
        {title: 'What', cell: (change) => <span class="prose">{causeOf(change)}</span>},
        {
          title: 'Grade',
          cell: ({before, after}) =>
            before !== undefined && (
              <span class="whole">
                {number(before)} → {number(after)}
              </span>
            ),
        },
      ]}
    />
  );
}

export function ChangesView(within: InAssignment): JSX.Element {
  const resource = useAssignment(within);
  if (!resource.data) return <Pending page of={[resource]} />;
  return (
    <>
      <AssignmentHeading course={within.course} assignment={resource.data} view="changes" />
      <section>
        <ChangeTable within={within} />
      </section>
    </>
  );
}
