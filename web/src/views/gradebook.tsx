import type {JSX} from 'preact';

import {useAssignment} from '../api/hooks';
import {useResource} from '../api/resource';
import type {Gradebook, InAssignment, StudentGrade} from '../api/types';
import {AssignmentHeading} from '../components/assignment_heading';
import {median, number, plural} from '../components/format';
import {Faint, Figures, Pending, Person, Warning} from '../components/layout';
import {usePeopleSearch} from '../components/people_search';
import {type Column, Table} from '../components/table';
import {Score, ScoreLegend} from '../components/verdict';
import {assignmentParts, link, route} from '../state/router';

const DOWNLOADS: [string, string][] = [
  ['reports/csv', 'CSV'],
  ['reports/html', 'Class report'],
  ['reports/all', 'All reports'],
  ['attempts.zip', 'All attempts'],
];

const Flags = ({late, overridden}: {late: boolean | null; overridden: boolean}): JSX.Element => (
  <>
    {late && <sup> L</sup>}
    {overridden && <sup> H</sup>}
  </>
);

export function GradebookView(within: InAssignment): JSX.Element {
  const parts = assignmentParts(within.course, within.assignment);
  const resource = useAssignment(within);
  const book = useResource<Gradebook>(route([...parts, 'grades'], {analysis: 'false'}), 15_000);
  const [searchBox, matches] = usePeopleSearch();
  const assignment = resource.data;
  if (!assignment || !book.data) return <Pending page of={[resource, book]} />;
  const {students} = book.data;
  const handedIn = students.filter(({problems}) => problems.some(({attempts}) => attempts > 0));
  const problemColumns = assignment.problems.map(({id: problem, title, max_score: most}): Column<StudentGrade> => ({
    title: `${title} / ${number(most)}`,
    cell: ({id, problems}) => {
      const part = problems.find((each) => each.problem === problem);
      if (!part || (part.attempts === 0 && !part.overridden)) return false;
      const score = <Score brief score={part.score} most={most} />;
      return (
        <>
          {part.submission ? <a href={link(['submissions', part.submission])}>{score}</a> : score}
          <Flags {...part} />{' '}
          <a class="faint" href={link(['submissions'], {...within, problem, user: id})}>
            in {plural(part.attempts, 'attempt')}
          </a>
        </>
      );
    },
  }));
  const rubricColumns = assignment.rubric.map(({name, max_score: most}): Column<StudentGrade> => ({
    title: `${name} / ${number(most)}`,
    cell: ({rubric}) => <Score brief score={rubric?.find((part) => part.name === name)?.score} most={most} />,
  }));
  return (
    <>
      <AssignmentHeading course={within.course} assignment={assignment} view="gradebook" />
      <Figures
        items={[
          [`${handedIn.length} of ${students.length}`, 'have handed in'],
          [number(median(handedIn.flatMap(({score}) => score ?? []))), `their median, of ${number(assignment.max_score)}`],
          [handedIn.filter(({score, status}) => score === null && status !== 'excused').length, 'of their grades still blank'],
        ]}
      />
      <section>
        {book.data.notes.map(({text}) => (
          <Warning>{text}</Warning>
        ))}
        <div class="controls screen">
          {searchBox}
          {DOWNLOADS.map(([path, text]) => (
            <a href={`api/v1/${route(parts)}/${path}`}>{text}</a>
          ))}
        </div>
        <ScoreLegend>
          <span>
            <sup>L</sup> late
          </span>
          <span>
            <sup>H</sup> set by hand
          </span>
        </ScoreLegend>
        <Table
          label="Grades"
          rows={students.filter(({id, name}) => matches(id, name))}
          keyOf={({id}) => id}
          empty="No students."
          columns={[
            {
              title: 'Student',
              cell: ({id, name}) => <Person id={id} name={name} href={link(['marking', within.course, within.assignment, id])} />,
            },
            students.some(({team}) => team) && {title: 'Team', cell: ({team}) => team},
            {
              title: `Total / ${number(assignment.max_score)}`,
              cell: (student) =>
                student.status === 'excused' ? (
                  'excused'
                ) : (
                  <>
                    <Score brief score={student.score} most={assignment.max_score} />
                    <Flags {...student} />
                  </>
                ),
            },
            ...problemColumns,
            ...rubricColumns,
            {
              title: 'Notes',
              cell: ({notes, decision}) => {
                const texts = [
                  ...(decision?.extension || decision?.extra_time ? ['has an extension'] : []),
                  ...notes.map(({text}) => text),
                ];
                return texts.length > 0 && <Faint>{texts.join('; ')}</Faint>;
              },
            },
          ]}
        />
      </section>
    </>
  );
}
