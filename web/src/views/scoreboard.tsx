import type {JSX} from 'preact';

import {useResource} from '../api/resource';
import type {AssignedProblem, InAssignment, Scoreboard as Board, ScoreboardRow} from '../api/types';
import {number, plural} from '../components/format';
import {Faint, Pending, Section} from '../components/layout';
import {type Column, Table} from '../components/table';
import {assignmentParts, route} from '../state/router';

export function Scoreboard({course, assignment, problems}: InAssignment & {problems: AssignedProblem[]}): JSX.Element {
  // Each viewer costs as much as the class is large, so a larger class asks less often.
  const resource = useResource<Board>(
    route([...assignmentParts(course, assignment), 'scoreboard']),
    ({rows}) => 10_000 + 100 * rows.length,
  );
  const board = resource.data;
  if (!board) return <Pending of={[resource]} />;
  const isIcpc = board.kind === 'icpc';
  const problemColumn = ({title}: AssignedProblem, i: number): Column<ScoreboardRow> => ({
    title,
    cell: ({problems: {[i]: cell}}) =>
      cell && (
        <>
          {cell.minute !== null && <b>{isIcpc ? `${cell.minute} min` : number(cell.score)} </b>}
          <Faint>
            {cell.attempts > 0 && plural(cell.attempts, 'attempt')}
            {cell.pending > 0 && ` + ${cell.pending} pending`}
          </Faint>
        </>
      ),
  });
  return (
    <Section title={board.frozen ? 'Scoreboard (frozen)' : 'Scoreboard'}>
      {board.frozen_for_students && !board.frozen && <p class="remark">It is frozen for students. You see every result.</p>}
      <Table
        label="Ranking"
        rows={board.rows}
        columns={[
          {
            title: 'Name',
            cell: ({rank, name}) => (
              <span class="person">
                {rank}. {name}
              </span>
            ),
          },
          {title: isIcpc ? 'Solved' : 'Points', cell: ({score}) => number(score)},
          {title: 'Minutes', cell: ({minutes}) => minutes},
          ...problems.map(problemColumn),
        ]}
      />
    </Section>
  );
}
