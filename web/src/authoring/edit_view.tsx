import type {JSX} from 'preact';

import {useResource} from '../api/resource';
import type {Course, Folder} from '../api/types';
import {Heading, Pending} from '../components/layout';
import {link, route} from '../state/router';
import {AssignmentForm, AssignmentList} from './assignments';
import {ClassList} from './class_list';
import {DraftBar, SaveBar} from './draft_bar';
import {type Edits, useEdits} from './edits';
import {editLink} from './fields';
import {FileEditor, FileList, VersionList} from './files';
import {ProblemEditor, ProblemList, problemPaths} from './problems';
import {Settings} from './settings';

const TABS = ['Problems', 'Assignments', 'People', 'Files', 'Versions', 'Settings'];

interface Place {
  tab?: string;
  /** Of an assignment, a problem or a file. */
  path?: string;
}

function formAt(edits: Edits, {tab, path}: Place): JSX.Element {
  if (tab === 'assignments')
    return path ? <AssignmentForm edits={edits} path={path} problems={problemPaths(edits)} /> : <AssignmentList edits={edits} />;
  if (tab === 'files') return path ? <FileEditor edits={edits} path={path} /> : <FileList edits={edits} />;
  if (tab === 'people') return <ClassList edits={edits} />;
  return path ? <ProblemEditor edits={edits} path={path} /> : <ProblemList edits={edits} />;
}

function Editor({course, folder, tab = 'problems', path}: Place & {course: Course; folder: Folder}): JSX.Element {
  const edits = useEdits(course.id, folder);
  const isTeacher = course.role === 'teacher';
  const reason = isTeacher ? folder.read_only : 'only its teachers can edit a course';
  return (
    <>
      <Heading title="Edit the course" trail={[[course.title, link(['courses', course.id])]]} />
      <nav class="tabs" aria-label="Parts of the course">
        {TABS.map((name) => (
          <a href={editLink(course.id, name.toLowerCase())} aria-current={name.toLowerCase() === tab ? 'page' : undefined}>
            {name}
          </a>
        ))}
      </nav>
      {reason && <p class="remark">Read-only: {reason}.</p>}
      {isTeacher && !course.archived && <DraftBar edits={edits} />}
      {tab === 'versions' ? (
        <VersionList edits={edits} mayRestore={isTeacher && !course.archived} />
      ) : tab === 'settings' ? (
        isTeacher && <Settings edits={edits} course={course} />
      ) : (
        <fieldset disabled={reason !== null}>{formAt(edits, {tab, path})}</fieldset>
      )}
      {!reason && <SaveBar edits={edits} problem={tab === 'problems' ? path : undefined} />}
    </>
  );
}

export function EditView({id, ...place}: Place & {id: string}): JSX.Element {
  const course = useResource<Course>(route(['courses', id]), place.tab === 'settings' ? 2000 : 60_000);
  const folder = useResource<Folder>(route(['courses', id, 'folder']), ({latest}) =>
    latest?.state === 'preparing' ? 500 : 5000,
  );
  if (!course.data || !folder.data) return <Pending page of={[course, folder]} />;
  return <Editor course={course.data} folder={folder.data} {...place} />;
}
