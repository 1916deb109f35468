import {diffArrays} from 'diff';
import type {JSX} from 'preact';
import {useMemo} from 'preact/hooks';

import {Faint} from './layout';

interface Props {
  before: string;
  after: string;
  /** What the two are called. */
  names: [string, string];
  /** Whether blanks at the end of a line count. */
  exact?: boolean;
}

const CONTEXT = 3;
const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));
const withVisibleEnd = (line: string): string => line.replace(/[ \t]+$/, (blanks) => '·'.repeat(blanks.length));

export function Diff({before, after, names, exact}: Props): JSX.Element {
  const changes = useMemo(
    () =>
      diffArrays(linesOf(before), linesOf(after), {
        comparator: (a, b) => (exact ? a === b : a.trimEnd() === b.trimEnd()),
        maxEditLength: 2000,
      }),
    [before, after, exact],
  );
  if (!changes) return <p class="faint">They differ in too many lines to compare.</p>;
  return (
    <div class="output">
      <Faint>
        − {names[0]}, + {names[1]}
      </Faint>
      <pre class="diff" tabIndex={0}>
        {changes.map(({added, removed, value}) => {
          if (added) return value.map((line) => <ins>{`+ ${withVisibleEnd(line)}`}</ins>);
          if (removed) return value.map((line) => <del>{`− ${withVisibleEnd(line)}`}</del>);
          const left = value.length - 2 * CONTEXT;
          return (left > 1 ? [...value.slice(0, CONTEXT), `⋯ ${left} equal lines`, ...value.slice(-CONTEXT)] : value).map(
            (line) => <span>{`  ${line}`}</span>,
          );
        })}
      </pre>
    </div>
  );
}
