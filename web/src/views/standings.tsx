import type {JSX} from 'preact';

import {useResource} from '../api/resource';
import type {Standings, StandingsRow} from '../api/types';
import {number, plural} from '../components/format';
import {Faint, Heading, Pending, Person} from '../components/layout';
import {usePeopleSearch} from '../components/people_search';
import {type Column, Table} from '../components/table';
import {Score, ScoreLegend} from '../components/verdict';
import {link} from '../state/router';

export function StandingsView(): JSX.Element {
  const standings = useResource<Standings>('standings', 10_000);
  const [searchBox, matches] = usePeopleSearch();
  if (!standings.data) return <Pending page of={[standings]} />;
  const columns = standings.data.problems.map(({id, max_score: most, closed}, i): Column<StandingsRow> => ({
    title: `${id}${closed ? ' (closed)' : ''} / ${number(most)}`,
    cell: ({name, best: {[i]: best}}) =>
      best &&
      best.attempts > 0 && (
        <>
          <a href={link(['submissions'], {user: name, problem: id})}>
            <Score brief score={best.score} most={most} />
          </a>
          <Faint>
            {' '}
            in {plural(best.attempts, 'attempt')}
            {best.waiting ? ', one waiting' : best.score === null && ', judge error'}
          </Faint>
        </>
      ),
  }));
  return (
    <>
      <Heading title="Standings">
        <span>Each student's best score on the open problems</span>
      </Heading>
      <section>
        <div class="controls screen">
          {searchBox}
          <a href="api/v1/standings.csv">CSV</a>
          <a href="api/v1/attempts.zip">All attempts, for grader batch</a>
        </div>
        <ScoreLegend />
        <Table
          label="Scores"
          rows={standings.data.students.filter(({name, full_name: full}) => matches(name, full))}
          keyOf={({name}) => name}
          empty="No students."
          columns={[{title: 'Student', cell: ({name, full_name: full}) => <Person id={name} name={full} />}, ...columns]}
        />
      </section>
    </>
  );
}
