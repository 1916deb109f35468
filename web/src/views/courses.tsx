import type {JSX} from 'preact';

import {useResource} from '../api/resource';
import type {Assignment, Course} from '../api/types';
import {Due} from '../components/assignment_heading';
import {when} from '../components/format';
import {Faint, Heading, Pending, Section, Warning} from '../components/layout';
import {Table} from '../components/table';
import {hasResult, Score} from '../components/verdict';
import {link} from '../state/router';

/** Marks for all assignments take a while to work out, and a student's own submission refreshes them anyway. */
export const COURSE_PACE_MS = 300_000;

function scoreOf(assignment: Assignment): JSX.Element {
  if (assignment.excused) return <Faint>excused</Faint>;
  if (!assignment.score && !assignment.problems.some(hasResult)) return <Faint>nothing handed in</Faint>;
  return assignment.withheld ? <Faint>hidden until it closes</Faint> : <Score score={assignment.score} most={assignment.max_score} />;
}

function attemptsLeft({problems, closed}: Assignment): string {
  if (closed) return 'none';
  return problems.every(({attempts_left: left}) => left === null) ? 'no limit' : problems.map(({attempts_left: left}) => left).join(', ');
}

/** What is open comes first, by when it is due. */
export function AssignmentTable({course}: {course: Course}): JSX.Element {
  const isStudent = course.role === 'student';
  const due = ({deadline, closes}: Assignment): string => deadline ?? closes ?? '9';
  const rows = [...course.assignments].sort((a, b) => Number(a.closed) - Number(b.closed) || due(a).localeCompare(due(b)));
  return <>
    {course.error && <Warning>The last edit was refused, so the version before it is served: {course.error}</Warning>}
    <Table label={`Assignments of ${course.title}`} rows={rows} empty="Nothing is open yet." columns={[
      {title: 'Assignment', cell: ({id, title}) => <a href={link(['courses', course.id, id])}>{title}</a>},
      isStudent && {title: 'Score', cell: scoreOf},
      !isStudent && {title: 'Opens', cell: ({opens}) => when(opens)},
      {title: 'Due', cell: (assignment) => <Due assignment={assignment} />},
      isStudent && {title: 'Attempts left', cell: attemptsLeft},
      !isStudent && {title: 'Grades', cell: ({id}) => <a href={link(['gradebook', course.id, id])}>Gradebook</a>}]} />
  </>;
}

export function CoursesView(): JSX.Element {
  const list = useResource<{courses: Course[]}>('courses?details=true', COURSE_PACE_MS);
  if (!list.data) return <Pending page of={[list]} />;
  return <>
    <Heading title="Courses" />
    {list.data.courses.length === 0 && <p class="faint">You are in no course.</p>}
    {list.data.courses.map((course) => <Section title={<><a href={link(['courses', course.id])}>{course.title}</a> {course.role !== 'student' && <span class="tag">{course.role}</span>}</>}>
      <AssignmentTable course={course} />
    </Section>)}
  </>;
}
