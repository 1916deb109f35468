import type {JSX} from 'preact';

import type {SubmissionSummary} from '../api/types';
import {link, problemLink} from '../state/router';
import {when} from './format';
import {Person} from './layout';
import {Table} from './table';
import {Outcome} from './verdict';

export function SubmissionTable({
  rows,
  users,
  problems,
  counted = [],
}: {
  rows: SubmissionSummary[];
  counted?: (number | null | undefined)[];
  users?: boolean;
  problems?: boolean;
}): JSX.Element {
  return (
    <Table
      label="Submissions"
      rows={rows}
      keyOf={({id}) => id}
      empty="No submissions."
      columns={[
        {
          title: 'Attempt',
          cell: ({id}) => (
            <a class="whole" href={link(['submissions', id])}>
              #{id}
            </a>
          ),
        },
        {
          title: 'Result',
          cell: (row) => (
            <>
              <Outcome of={row} /> {counted.includes(row.id) && <span class="tag">counts</span>}
            </>
          ),
        },
        users === true && {title: 'User', cell: (row) => <Person id={row.user} name={row.full_name} />},
        problems === true && {
          title: 'Problem',
          cell: (row) => <a href={problemLink(row)}>{[row.assignment, row.problem].filter(Boolean).join(' / ')}</a>,
        },
        problems === true && {title: 'Language', cell: (row) => row.language},
        {title: 'Time', cell: (row) => when(row.submitted)},
      ]}
    />
  );
}
