import type {JSX} from 'preact';

import {type Resource, useResource, whileWaiting} from '../api/resource';
import type {SubmissionSummary} from '../api/types';
import {link, problemLink, route} from '../state/router';
import {when} from './format';
import {Faint} from './layout';
import {Table} from './table';
import {Outcome} from './verdict';

export const useSubmissions = (query: Record<string, string | number | undefined>, idleMs: number): Resource<{submissions: SubmissionSummary[]}> =>
  useResource(route(['submissions'], query), ({submissions}, elapsedMs) =>
    (submissions.every(({status}) => status === 'done') ? idleMs : Math.min(idleMs, 1000 + whileWaiting(elapsedMs))));

export const Person = ({id, name, href}: {id: string; name: string; href?: string}): JSX.Element =>
  <span class="person">{href ? <a href={href}>{name || id}</a> : name || id}{name && name !== id && <Faint> {id}</Faint>}</span>;

export function SubmissionTable({rows, users, problems}: {rows: SubmissionSummary[]; users?: boolean; problems?: boolean}): JSX.Element {
  return <Table label="Submissions" rows={rows} keyOf={({id}) => id} empty="No submissions." columns={[
    {title: 'Attempt', cell: ({id}) => <a class="whole" href={link(['submissions', id])}>#{id}</a>},
    {title: 'Result', cell: (row) => <Outcome of={row} />},
    users === true && {title: 'User', cell: (row) => <Person id={row.user} name={row.full_name} />},
    problems === true && {title: 'Problem', cell: (row) => <a href={problemLink(row)}>{[row.assignment, row.problem].filter(Boolean).join(' / ')}</a>},
    problems === true && {title: 'Language', cell: (row) => row.language},
    {title: 'Time', cell: (row) => when(row.submitted)}]} />;
}
