import type {JSX} from 'preact';
import {useMemo, useState} from 'preact/hooks';

import type {Verdict} from '../api/types';
import {number} from '../components/format';
import {Faint, Section} from '../components/layout';
import {type Column, Table} from '../components/table';
import {VerdictLabel, VERDICTS} from '../components/verdict';
import {book, rank, statusOf, type Student, students} from './data';
import {show} from './details';

const withoutAccents = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase();

interface Searchable {
  student: Student;
  failed: string[];
  words: string[];
}

function searchable(student: Student): Searchable {
  const failed = book.problems
    .flatMap(({tests}, p) => tests.filter((_, t) => !['AC', 'SKIP', undefined].includes(student.problems[p]?.tests?.[t])))
    .map(withoutAccents);
  const labels = [student.name, student.id, student.team ?? '', statusOf(student)].map(withoutAccents);
  return {student, failed, words: [...labels, ...failed].flatMap((text) => [text, ...text.split(/[^\p{L}\p{N}]+/u)])};
}

/** A verdict or a test's name means just that. Any other term is the start of a word. */
function filterFor(query: string): (facts: Searchable) => boolean {
  const whole = withoutAccents(query.trim());
  const verdictOf = (term: string): Verdict | undefined =>
    (Object.keys(VERDICTS) as Verdict[]).find((code) => term === code.toLowerCase() || term === VERDICTS[code]);
  const tests = new Set(book.problems.flatMap((problem) => problem.tests).map(withoutAccents));
  const terms = verdictOf(whole) || tests.has(whole) ? [whole] : whole.split(/\s+/);
  return ({student, failed, words}) =>
    terms.every((term) => {
      const code = verdictOf(term);
      if (code) return student.problems.some(({verdict}) => verdict === code) || words.includes(term);
      if (tests.has(term)) return failed.includes(term) || words[0] === term;
      // These scripts put no space between the parts of a name.
      const isUnspaced = /[\p{Script=Han}\p{Script=Hangul}]/u.test(term);
      return words.some((word) => (isUnspaced ? word.includes(term) : word.startsWith(term)));
    });
}

const textColumn = (title: string, text: (student: Student) => string): Column<Student> => ({title, cell: text, sortKey: text});

const COLUMNS: (Column<Student> | false)[] = [
  {
    title: 'Name',
    cell: (student) => (
      <span class="person">
        <button onClick={() => show(student)}>{student.name}</button>
      </span>
    ),
    sortKey: ({name}) => name,
  },
  textColumn('Id', ({id}) => id),
  {title: 'Score', cell: ({score}) => <b>{number(score)}</b>, sortKey: ({score}) => rank(score)},
  ...book.problems.map(({id}, p): Column<Student> => ({
    title: id,
    cell: ({problems: {[p]: part}}) => (
      <>
        {part?.verdict && <VerdictLabel code={part.verdict} />} <Faint>{number(part?.score)}</Faint>
      </>
    ),
    sortKey: ({problems}) => rank(problems[p]?.score),
  })),
  students.some(({team}) => team) && textColumn('Team', ({team}) => team ?? ''),
  textColumn('First failure', ({problems}) => problems.flatMap(({failures = []}) => failures)[0]?.name ?? ''),
  textColumn('Status', statusOf),
];

export function StudentTable(): JSX.Element {
  const [query, setQuery] = useState('');
  const everyone = useMemo(() => students.map(searchable), []);
  const rows = everyone.filter(filterFor(query)).map(({student}) => student);
  return (
    <Section title="Students">
      <p class="screen">
        <input
          type="search"
          placeholder="Filter by name, verdict or failed test"
          aria-label="Filter students"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <span class="faint" role="status">
          {query.trim() && ` ${rows.length} of ${students.length}`}
        </span>
      </p>
      <Table label="All students" columns={COLUMNS} rows={rows} keyOf={({id}) => id} empty="Nobody matches." />
    </Section>
  );
}
