import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {api} from '../api/client';
import {useResource} from '../api/resource';
import type {Course, Member} from '../api/types';
import {ActionButton} from '../components/controls';
import {Faint, Heading, Pending, Person, Section, Warning} from '../components/layout';
import {Table} from '../components/table';
import {link, route} from '../state/router';
import {AssignmentTable, COURSE_PACE_MS} from './courses';

interface CourseDetails extends Course {
  warnings?: string[];
  open_rejudges?: number[];
  lti?: {error: string | null; columns: {error: string | null}[]}[];
}

function Invitation({course, name}: {course: string; name: string}): JSX.Element {
  const [address, setAddress] = useState('');
  const invite = async (): Promise<void> => setAddress((await api<{link: string}>(route(['courses', course, 'members', name, 'invitation']), {method: 'POST'})).link);
  return address ? <code>{address}</code> : <ActionButton action={invite}>Invite</ActionButton>;
}

function People({course}: {course: Course}): JSX.Element {
  const list = useResource<{members: Member[]}>(route(['courses', course.id, 'members']));
  return <Section title="People">{list.data ? <Table label="Members" rows={list.data.members} keyOf={({name}) => name} columns={[
    {title: 'Name', cell: ({name, full_name: full}) => <Person id={name} name={full} href={link(['submissions'], {course: course.id, user: name})} />},
    {title: 'Role', cell: ({left, role}) => (left ? <Faint>has left</Faint> : role)},
    course.role === 'teacher' && {title: 'Password', cell: ({left, name}) => !left && <Invitation course={course.id} name={name} />},
  ]} /> : <Pending of={[list]} />}</Section>;
}

export function CourseView({id}: {id: string}): JSX.Element {
  const resource = useResource<CourseDetails>(route(['courses', id], {details: 'true'}), ({role}) => (role === 'student' ? COURSE_PACE_MS : 10_000));
  const course = resource.data;
  if (!course) return <Pending page of={[resource]} />;
  const isStaff = course.role !== 'student';
  return <>
    <Heading title={course.title} trail={[['Courses', link(['courses'])]]}>
      {isStaff && <><a href={link(['gradebook', id])}>All grades</a><a href={link(['submissions'], {course: id})}>Submissions</a></>}
    </Heading>
    {course.warnings?.map((text) => <Warning>{text}</Warning>)}
    {course.lti?.flatMap((each) => [each, ...each.columns]).map(({error}) => error && <Warning>The course system: {error}</Warning>)}
    {course.open_rejudges?.map((rejudge) => <p><a href={link(['queue', rejudge])}>Rejudge #{rejudge} is open</a></p>)}
    <Section title="Assignments"><AssignmentTable course={course} /></Section>
    {isStaff && <People course={course} />}
  </>;
}
