import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {useAssignment, useSources, useSubmission} from '../api/hooks';
import {useResource} from '../api/resource';
import type {Gradebook, InAssignment} from '../api/types';
import {AssignmentHeading} from '../components/assignment_heading';
import {CommonMistake} from '../components/findings';
import {Faint, Pending, Section} from '../components/layout';
import {Source} from '../components/source';
import {assignmentParts, link, route} from '../state/router';

interface Entry {
  name: string;
  submission?: number | null;
}

function Side({entry, lines}: {entry: Entry; lines: number[][]}): JSX.Element {
  const language = useSubmission(entry.submission).data?.language ?? '';
  const sources = useSources(entry.submission);
  return (
    <div>
      <h3>{entry.name}</h3>
      {sources.data?.files.map((file, i) => <Source file={file} language={language} marked={lines[i]} />) ?? (
        <Pending of={[sources]} />
      )}
    </div>
  );
}

function Pair({title, overlap, sides}: {title: string; overlap: number; sides: [Entry, number[][]][]}): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {sides.map(([{name}]) => name).join(' and ')}{' '}
        <Faint>
          {title}: {Math.floor(100 * overlap)}% of the smaller program
        </Faint>
      </summary>
      {isOpen && (
        <div class="halves">
          {sides.map(([entry, lines]) => (
            <Side entry={entry} lines={lines} />
          ))}
        </div>
      )}
    </details>
  );
}

export function AnalysisView(within: InAssignment): JSX.Element {
  const resource = useAssignment(within);
  const book = useResource<Gradebook>(route([...assignmentParts(within.course, within.assignment), 'grades']));
  const assignment = resource.data;
  if (!assignment || !book.data) return <Pending page of={[resource, book]} />;
  const {students, mistakes, similar} = book.data;
  const titleOf = (problem: string): string => assignment.problems.find(({id}) => id === problem)?.title ?? problem;
  const entryOf = (id: string, problem: string): Entry => {
    const student = students.find((each) => each.id === id);
    return {name: student?.name ?? id, submission: student?.problems.find((part) => part.problem === problem)?.submission};
  };
  return (
    <>
      <AssignmentHeading course={within.course} assignment={assignment} view="analysis" />
      <Section title="Common mistakes">
        <p class="faint">
          {mistakes.length === 0
            ? 'No two programs fail alike so far.'
            : 'The programs in a group have the same diagnosis, or fail the same tests in the same way.'}
        </p>
        {mistakes.map((mistake) => (
          <CommonMistake of={mistake} title={titleOf(mistake.problem)}>
            {mistake.students
              .map((id) => entryOf(id, mistake.problem))
              .map(({name, submission}) => (
                <a href={link(['submissions', submission ?? ''])}>{name}</a>
              ))}
          </CommonMistake>
        ))}
      </Section>
      <Section title="Similar pairs">
        <p class="faint">
          {similar.length === 0
            ? 'No two programs stand out.'
            : 'A lead, not a finding. Marked lines match once names, layout and comments are set aside; starter code and what many share are left out. Read both programs.'}
        </p>
        {similar.map(({problem, first, second, overlap, lines}) => (
          <Pair
            key={[problem, first, second].join('\n')}
            title={titleOf(problem)}
            overlap={overlap}
            sides={[
              [entryOf(first, problem), lines[0] ?? []],
              [entryOf(second, problem), lines[1] ?? []],
            ]}
          />
        ))}
      </Section>
    </>
  );
}
