import type {ComponentChildren, JSX} from 'preact';

import type {Audit, AuditedInput} from '../api/types';
import {plural} from './format';
import {type Children, Output, Section} from './layout';

interface Props extends Children {
  audit: Audit;
  student: (id: string) => JSX.Element;
  /** Shown with each input that could become a test. */
  beside?: (input: string) => ComponentChildren;
}

const Outputs = ({of: {input, expected, actual}}: {of: AuditedInput}): JSX.Element => (
  <div class="example">
    <Output title="Input" text={input} />
    <Output title="The reference gives" text={expected} />
    <Output title="One of them gives" text={actual} />
  </div>
);

/** Nothing if the audit found nothing. The children say how to add its inputs as tests. */
export function AuditFindings({
  audit: {problem, examined, students, tests, doubts},
  student,
  beside,
  children,
}: Props): JSX.Element {
  const inputs = tests.length === 1 ? 'this input' : `one of these ${tests.length} inputs`;
  return (
    <>
      {tests.length > 0 && (
        <Section
          title={`${problem}: ${students.length} of ${plural(examined, 'program')} with full marks ${students.length === 1 ? 'is' : 'are'} wrong on ${inputs}`}
        >
          <p class="faint">
            No grade has changed, and students know nothing of this.
            {tests.some(({inferred}) => inferred) &&
              ' The inputs were inferred from your tests, so check that the task allows them.'}
          </p>
          {tests.map((test) => (
            <div key={test.input}>
              <Outputs of={test} />
              <p class="facts">{test.catches?.map(student)}</p>
              {beside?.(test.input)}
            </div>
          ))}
          {children}
        </Section>
      )}
      {doubts.length > 0 && (
        <Section title={`${problem}: the reference or the statement is in doubt`}>
          <p class="faint">Most programs with full marks differ from the reference here, so nobody is blamed for it.</p>
          {doubts.map((doubt) => (
            <Outputs of={doubt} />
          ))}
        </Section>
      )}
    </>
  );
}
