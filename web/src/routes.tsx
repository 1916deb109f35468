import type {JSX} from 'preact';

import type {Me} from './api/types';
import {EditView} from './authoring/edit_view';
import {NewCourseView} from './authoring/new_course';
import {Heading} from './components/layout';
import type {Address} from './state/router';
import {AccountView} from './views/account';
import {AnalysisView} from './views/analysis';
import {NewAnnouncements} from './views/announcements';
import {AssignmentView} from './views/assignment';
import {ChangesView} from './views/changes';
import {CourseView} from './views/course';
import {CourseGradesView} from './views/course_grades';
import {CoursesView} from './views/courses';
import {GradebookView} from './views/gradebook';
import {MarkingView} from './views/marking';
import {ProblemView} from './views/problem';
import {ProblemsView} from './views/problems';
import {QueueView} from './views/queue';
import {RejudgeView} from './views/rejudge';
import {StandingsView} from './views/standings';
import {SubmissionView} from './views/submission';
import {SubmissionsView} from './views/submissions';

export const homeOf = (me: Me): string => (me.courses > 0 || me.creates_courses ? 'courses' : 'problems');

export function viewAt({parts: [named, first, second, third], query}: Address, me: Me): JSX.Element {
  const view = named ?? homeOf(me);
  const within = first && second ? {course: first, assignment: second} : undefined;
  if (view === 'problems') return first ? <ProblemView place={{problem: first}} from={query.get('from')} /> : <ProblemsView />;
  if (view === 'courses' && within)
    return (
      <>
        <NewAnnouncements {...within} />
        {third ? <ProblemView place={{...within, problem: third}} from={query.get('from')} /> : <AssignmentView {...within} />}
      </>
    );
  if (view === 'courses') return first ? <CourseView id={first} /> : <CoursesView />;
  if (view === 'submissions')
    return first ? <SubmissionView id={first} rejudge={query.get('rejudge')} /> : <SubmissionsView query={query} />;
  if (view === 'gradebook' && first) return within ? <GradebookView {...within} /> : <CourseGradesView course={first} />;
  if (view === 'marking' && within) return <MarkingView {...within} user={third} />;
  if (view === 'analysis' && within) return <AnalysisView {...within} />;
  if (view === 'changes' && within) return <ChangesView {...within} />;
  if (view === 'edit' && first) return <EditView id={first} tab={second} path={third} />;
  if (view === 'new-course') return <NewCourseView />;
  if (view === 'account') return <AccountView />;
  if (view === 'standings') return <StandingsView />;
  if (view === 'queue') return first ? <RejudgeView id={first} /> : <QueueView />;
  return <Heading title="Not found" trail={[['Home', '#/']]} />;
}
