import type {JSX} from 'preact';

import {useResource} from '../api/resource';
import type {Best, ProblemSummary} from '../api/types';
import {plural} from '../components/format';
import {Faint, Heading, Pending} from '../components/layout';
import {Table} from '../components/table';
import {Score} from '../components/verdict';
import {problemLink} from '../state/router';

export function ProblemsView(): JSX.Element {
  const problems = useResource<{problems: (ProblemSummary & {best: Best})[]}>('problems');
  if (!problems.data) return <Pending page of={[problems]} />;
  return (
    <>
      <Heading title="Problems" />
      <section>
        <Table
          label="Problems"
          rows={problems.data.problems}
          empty="There are no problems for practice."
          columns={[
            {title: 'Title', cell: ({id, title}) => <a href={problemLink({problem: id})}>{title}</a>},
            {
              title: 'Your best',
              cell: ({best, max_score: most}) =>
                best.attempts > 0 && (
                  <>
                    <Score score={best.score} most={most} /> <Faint>in {plural(best.attempts, 'attempt')}</Faint>
                  </>
                ),
            },
            {title: 'Id', cell: ({id}) => id},
          ]}
        />
      </section>
    </>
  );
}
