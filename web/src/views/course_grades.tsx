import type {JSX} from 'preact';

import {useResource} from '../api/resource';
import type {TermGrades, TermRow} from '../api/types';
import {number} from '../components/format';
import {Faint, Heading, Pending, Person} from '../components/layout';
import {usePeopleSearch} from '../components/people_search';
import {type Column, Table} from '../components/table';
import {Score, ScoreLegend} from '../components/verdict';
import {link, route} from '../state/router';

const COURSE_SYSTEMS = ['Canvas', 'Moodle', 'Blackboard', 'Brightspace', 'Sakai'];

export function CourseGradesView({course}: {course: string}): JSX.Element {
  const book = useResource<TermGrades>(route(['courses', course, 'grades']));
  const [searchBox, matches] = usePeopleSearch();
  if (!book.data) return <Pending page of={[book]} />;
  const columns = book.data.assignments.map(({id, title, max_score: most, weight = most}): Column<TermRow> => ({
    title: `${title} / ${number(most)}${weight === most ? '' : `, weight ${number(weight)}`}`,
    cell: ({id: student, grades: {[id]: grade}}) =>
      grade && (
        <a href={link(['marking', course, id, student])}>
          {grade.excused ? (
            'excused'
          ) : grade.attempts === 0 && !grade.score ? (
            <Faint>nothing</Faint>
          ) : (
            <Score brief score={grade.score} most={most} />
          )}
          {grade.late && <sup> L</sup>}
        </a>
      ),
  }));
  return (
    <>
      <Heading title="All grades" trail={[[book.data.title, link(['courses', course])]]} />
      <section>
        <div class="controls screen">
          {searchBox}
          <a href={`api/v1/${route(['courses', course, 'grades.csv'])}`}>CSV</a>
          {COURSE_SYSTEMS.map((system) => (
            <a href={`api/v1/${route(['courses', course, 'reports', system.toLowerCase()])}`}>{system}</a>
          ))}
        </div>
        <ScoreLegend>
          <span>
            <sup>L</sup> late
          </span>
        </ScoreLegend>
        <Table
          label="Grades"
          rows={book.data.students.filter(({id, name}) => matches(id, name))}
          empty="No students."
          columns={[
            {
              title: 'Student',
              cell: ({id, name, left}) => (
                <>
                  <Person id={id} name={name} />
                  {left && <Faint> has left</Faint>}
                </>
              ),
            },
            ...columns,
            {title: 'Term total / 100', cell: ({total}) => <b>{number(total)}</b>, sortKey: ({total}) => total ?? -1},
          ]}
        />
      </section>
    </>
  );
}
