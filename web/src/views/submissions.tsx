import type {JSX} from 'preact';
import {useEffect, useState} from 'preact/hooks';

import {useSubmissions} from '../api/hooks';
import {refreshAll, useResource} from '../api/resource';
import type {CourseDetails, ProblemSummary} from '../api/types';
import {Choice, Field, Form} from '../components/controls';
import {Heading, Pending} from '../components/layout';
import {SubmissionTable} from '../components/submission_table';
import {VERDICTS} from '../components/verdict';
import {link} from '../state/router';
import {useMe} from '../state/session';

const PAGE = 50;

export function SubmissionsView({query}: {query: URLSearchParams}): JSX.Element {
  const me = useMe();
  const courses = useResource<{courses: CourseDetails[]}>('courses?details=true', Infinity).data?.courses ?? [];
  // Staff come for their class's work, not their own.
  const taught = query.size === 0 && !me.staff ? courses.find(({role}) => role !== 'student')?.id : undefined;
  const filter: Record<string, string | undefined> = {course: taught, ...Object.fromEntries(query)};
  const [search, setSearch] = useState('');
  useEffect(() => setSearch(filter.search ?? filter.user ?? ''), [filter.search, filter.user]);
  const open = useResource<{problems: ProblemSummary[]}>('problems', Infinity).data?.problems ?? [];
  const course = courses.find(({id}) => id === filter.course);
  const seesAll = course ? course.role !== 'student' : me.staff;
  const list = useSubmissions(filter, me.staff || me.teaches ? 3000 : 10_000);

  const go = (change: Record<string, string | undefined>): void => {
    location.hash = link(['submissions'], {...filter, before: undefined, limit: PAGE, ...change});
  };
  const choice = (name: string, label: string, all: string, items: {id: string; title: string}[], resets = {}): JSX.Element => (
    <Choice
      label={label}
      value={filter[name] ?? ''}
      onChange={(value) => go({[name]: value, ...resets})}
      options={[['', all], ...new Map(items.map(({id, title}) => [id, title]))]}
    />
  );
  const assignments = course?.assignments.filter(({id}) => !filter.assignment || id === filter.assignment);
  const rows = list.data?.submissions;
  return (
    <>
      <Heading title={seesAll ? 'Submissions' : 'Your submissions'} />
      <section>
        <Form
          action={async () => {
            go(seesAll ? {search: search.trim(), user: undefined} : {});
            refreshAll();
          }}
        >
          <div class="controls screen">
            {courses.length > 0 &&
              choice('course', 'Course', me.staff ? 'Open problems' : 'All of mine', courses, {
                assignment: undefined,
                problem: undefined,
              })}
            {course && choice('assignment', 'Assignment', 'All', course.assignments, {problem: undefined})}
            {choice(
              'problem',
              'Problem',
              'All',
              assignments?.flatMap(({problems}) => problems) ?? [
                ...open,
                ...courses.flatMap((each) => each.assignments).flatMap(({problems}) => problems),
              ],
            )}
            {choice(
              'verdict',
              'Verdict',
              'All',
              Object.entries(VERDICTS)
                .filter(([id]) => id !== 'SKIP')
                .map(([id, title]) => ({id, title})),
            )}
            {seesAll && (
              <Field label="Part of a name or id">
                <input type="search" value={search} onInput={(event) => setSearch(event.currentTarget.value)} />
              </Field>
            )}
            <button class="secondary">Filter</button>
          </div>
        </Form>
        {rows ? <SubmissionTable rows={rows} users={seesAll} problems /> : <Pending of={[list]} />}
        <div class="controls screen">
          {filter.before && <a href={link(['submissions'], {...filter, before: undefined})}>Newest</a>}
          {rows?.length === PAGE && <a href={link(['submissions'], {...filter, before: rows.at(-1)?.id})}>Older</a>}
        </div>
      </section>
    </>
  );
}
