import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {useAssignment, useSources, useSubmission, useSubmissions} from '../api/hooks';
import {useResource} from '../api/resource';
import type {Grade, SourceFile, Submission} from '../api/types';
import {trailTo} from '../components/assignment_heading';
import {CommentedSources} from '../components/commented_sources';
import {Choice} from '../components/controls';
import {Diff} from '../components/diff';
import {outOf, when} from '../components/format';
import {GradeView, SubmissionResult} from '../components/grade';
import {Heading, Pending, Person, Section} from '../components/layout';
import {WhatCounts} from '../components/rules';
import {VerdictLabel, VERDICTS} from '../components/verdict';
import {useOwnInput} from '../editor/use_work';
import {link, placeOf, problemLink, route} from '../state/router';
import {useMe} from '../state/session';

function Comparison({submission, files}: {submission: Submission; files: SourceFile[]}): JSX.Element | null {
  const [chosen, choose] = useState('');
  const others = useSubmissions({...placeOf(submission), user: submission.user, limit: 500}, Infinity).data?.submissions.filter(
    ({id}) => id !== submission.id,
  );
  const theirs = useSources(chosen).data?.files;
  if (!others?.length) return null;
  const textOf = (among: SourceFile[], name: string): string => among.find((file) => file.name === name)?.text ?? '';
  // Two lone files are the same program under any names.
  const pairs = !theirs
    ? []
    : files.length === 1 && theirs.length === 1
      ? [{name: files[0]?.name, before: theirs[0]?.text ?? '', after: files[0]?.text ?? ''}]
      : [...new Set([...files, ...theirs].map(({name}) => name))].map((name) => ({
          name,
          before: textOf(theirs, name),
          after: textOf(files, name),
        }));
  return (
    <>
      <div class="screen">
        <Choice
          label="Compare with"
          value={chosen}
          onChange={choose}
          options={[
            ['', 'No other attempt'],
            ...others.map(({id, submitted, verdict}): [string, string] => [
              String(id),
              `#${id}, ${when(submitted)}${verdict ? `, ${VERDICTS[verdict]}` : ''}`,
            ]),
          ]}
        />
      </div>
      {pairs.map(({name, before, after}) =>
        before === after ? (
          <p class="faint">{name} is the same.</p>
        ) : (
          <Diff exact before={before} after={after} names={[`${name} in #${chosen}`, `in #${submission.id}`]} />
        ),
      )}
    </>
  );
}

function Proposal({rejudge, id}: {rejudge: string; id: number}): JSX.Element {
  const proposal = useResource<Grade>(route(['rejudges', rejudge, 'submissions', id]));
  const grade = proposal.data;
  return (
    <Section
      title={
        <>
          What <a href={link(['queue', rejudge])}>rejudge #{rejudge}</a> would give
        </>
      }
    >
      {grade ? (
        <>
          <p class="outcome">
            <VerdictLabel code={grade.verdict} /> {grade.score !== null && outOf(grade.score, grade.max_score)}
          </p>
          <GradeView grade={grade} seesHidden />
        </>
      ) : (
        <Pending of={[proposal]} />
      )}
    </Section>
  );
}

function Loaded({
  submission,
  files,
  rejudge,
}: {
  submission: Submission;
  files: SourceFile[];
  rejudge: string | null;
}): JSX.Element {
  const me = useMe();
  const {id, course} = submission;
  const assignment = useAssignment(submission).data;
  const [, setInput] = useOwnInput(submission);
  const isMarker = assignment !== undefined && assignment.role !== 'student';
  const own = assignment?.problems.find((problem) => problem.id === submission.problem);
  const title = own?.title ?? submission.problem;
  const takeInput = (input: string): void => {
    setInput(input);
    location.hash = problemLink(submission);
  };
  return (
    <>
      <Heading
        title={`Attempt #${id}`}
        trail={[...(course && assignment ? trailTo(course, assignment) : []), [title, problemLink(submission)]]}
      >
        <Person
          id={submission.user}
          name={submission.full_name}
          href={course && isMarker ? link(['marking', course, assignment.id, submission.user]) : undefined}
        />
        {submission.language !== 'answers' && (
          <span>{me.languages.find((language) => language.id === submission.language)?.name ?? submission.language}</span>
        )}
        <span>{when(submission.submitted)}</span>
      </Heading>
      <div class="halves">
        <div>
          {rejudge && <Proposal rejudge={rejudge} id={id} />}
          <Section title={rejudge ? 'Present result' : 'Result'}>
            {own && <WhatCounts problem={own} submission={submission} />}
            <SubmissionResult
              submission={submission}
              onInput={takeInput}
              seesHidden={course ? assignment?.tests_shown : me.staff}
            />
          </Section>
        </div>
        <Section title="Source">
          <p class="screen" hidden={Boolean(submission.result?.report)}>
            <a class="secondary" href={problemLink(submission, {from: id})}>
              Go on from this attempt
            </a>
          </p>
          <Comparison submission={submission} files={files} />
          <CommentedSources submission={submission} files={files} mayComment={isMarker} />
        </Section>
      </div>
    </>
  );
}

/** With `rejudge`, its proposal comes first. */
export function SubmissionView({id, rejudge}: {id: string; rejudge: string | null}): JSX.Element {
  const submission = useSubmission(id);
  const sources = useSources(id);
  if (!submission.data || !sources.data) return <Pending page of={[submission, sources]} />;
  return <Loaded submission={submission.data} files={sources.data.files} rejudge={rejudge} />;
}
