import type {JSX} from 'preact';

import {api} from '../api/client';
import {refreshAll, useResource} from '../api/resource';
import type {CourseDetails} from '../api/types';
import {ConfirmButton} from '../components/controls';
import {Heading, Pending, Section} from '../components/layout';
import {link, route} from '../state/router';
import {CourseAnnouncements} from './announcements';
import {AttentionList} from './attention';
import {AssignmentTable, paceOf} from './courses';
import {People} from './people';
import {RegradeQueue} from './regrades';

function LinkedClasses({course}: {course: CourseDetails}): JSX.Element | null {
  const unlink = (id: number) => (): Promise<void> =>
    api(route(['courses', course.id, 'lti', id]), {method: 'DELETE'}).then(refreshAll);
  return course.lti?.length ? (
    <Section title="Linked classes">
      {course.lti.map(({id, issuer, context}) => (
        <p key={id}>
          {context} at {issuer}{' '}
          {course.role === 'teacher' && (
            <ConfirmButton
              action={unlink(id)}
              question="Its students leave the course, and no more grades are sent. Their work stays."
            >
              Unlink
            </ConfirmButton>
          )}
        </p>
      ))}
    </Section>
  ) : null;
}

export function CourseView({id}: {id: string}): JSX.Element {
  const resource = useResource<CourseDetails>(route(['courses', id], {details: 'true'}), (data) =>
    data.role === 'student' ? paceOf([data]) : 10_000,
  );
  const course = resource.data;
  if (!course) return <Pending page of={[resource]} />;
  const isStaff = course.role !== 'student';
  return (
    <>
      <Heading title={course.title} trail={[['Courses', link(['courses'])]]}>
        {course.archived && <span class="tag">archived</span>}
        {isStaff && (
          <>
            <a href={link(['edit', id])}>{course.role === 'teacher' ? 'Edit the course' : 'Its files'}</a>
            <a href={link(['gradebook', id])}>All grades</a>
            <a href={link(['submissions'], {course: id})}>Submissions</a>
          </>
        )}
      </Heading>
      {isStaff && <AttentionList course={course} />}
      {isStaff && !course.archived && <RegradeQueue course={course} />}
      <Section title="Assignments">
        <AssignmentTable course={course} />
      </Section>
      <CourseAnnouncements course={course} />
      <LinkedClasses course={course} />
      {isStaff && <People course={course} />}
    </>
  );
}
