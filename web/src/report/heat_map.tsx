import type {JSX} from 'preact';
import {useLayoutEffect, useMemo, useRef, useState} from 'preact/hooks';

import type {Verdict} from '../api/types';
import {Section} from '../components/layout';
import {VerdictLabel, VERDICTS} from '../components/verdict';
import {type Problem, rank, type Student, students} from './data';
import {show} from './details';

const ROW_HEIGHT = 13;
const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

interface Column {
  student: Student;
  score: number;
  codes: Verdict[];
}

function columnsOf(problem: Problem, index: number): Column[] {
  return students
    .flatMap((student): Column[] => {
      const part = student.problems[index];
      if (!part?.tests?.length) return [];
      return [{student, score: rank(part.score), codes: part.verdict === 'CE' ? problem.tests.map(() => 'CE') : part.tests}];
    })
    .sort((a, b) => b.score - a.score || a.codes.join().localeCompare(b.codes.join()));
}

function paint(canvas: HTMLCanvasElement | null, columns: Column[]): void {
  const context = canvas?.getContext('2d');
  if (!context) return;
  const style = getComputedStyle(document.documentElement);
  const colours = new Map(Object.keys(VERDICTS).map((code) => [code, style.getPropertyValue(`--${code}`)]));
  columns.forEach(({codes}, x) =>
    codes.forEach((code, y) => {
      context.fillStyle = colours.get(code) ?? '';
      context.fillRect(x, y, 1, 1);
    }),
  );
}

const within = (value: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(value)));

/** One pixel for each student and test, stretched, so that a class of thousands costs little. */
export function HeatMap({problem, index}: {problem: Problem; index: number}): JSX.Element | null {
  const columns = useMemo(() => columnsOf(problem, index), [problem, index]);
  const seen = useMemo(() => new Set(columns.flatMap(({codes}) => codes)), [columns]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const isTouched = useRef(false);
  const [cell, setCell] = useState<[number, number]>();
  useLayoutEffect(() => {
    paint(canvas.current, columns);
    matchMedia('screen and (prefers-color-scheme: dark)').addEventListener('change', () => paint(canvas.current, columns));
  }, [columns]);
  if (columns.length === 0) return null;

  const [x, y] = cell ?? [0, 0];
  const {student, codes} = columns[x] as Column;
  const select = (column: number, test: number): void =>
    setCell([within(column, columns.length), within(test, problem.tests.length)]);
  const point = (event: JSX.TargetedPointerEvent<HTMLCanvasElement>): void => {
    isTouched.current = event.pointerType === 'touch';
    select((event.offsetX / event.currentTarget.clientWidth) * columns.length, event.offsetY / ROW_HEIGHT);
  };
  const press = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (step) select(x + step[0], y + step[1]);
    else if (event.key === 'Enter') show(student);
    else return;
    event.preventDefault();
  };
  return (
    <Section title={`Students by test: ${problem.id} ${problem.title}`}>
      <div class="legend">
        {(Object.keys(VERDICTS) as Verdict[]).map((code) => seen.has(code) && <VerdictLabel code={code} />)}
      </div>
      <p class="faint caption screen" aria-live="polite">
        {cell ? (
          <>
            <button onClick={() => show(student)}>{student.name}</button> · {problem.tests[y]} · {VERDICTS[codes[y] ?? 'SKIP']}
          </>
        ) : (
          'A column for each student, best first. Point at a cell, tap it or use the arrow keys; click or Enter opens the student.'
        )}
      </p>
      <div class="heat">
        <div class="labels">{problem.tests.join('\n')}</div>
        <div class="map">
          <div style={{minWidth: columns.length, maxWidth: 40 * columns.length}}>
            <canvas
              ref={canvas}
              width={columns.length}
              height={problem.tests.length}
              style={{height: ROW_HEIGHT * problem.tests.length}}
              tabIndex={0}
              role="application"
              aria-label={`Verdicts by student and test for ${problem.id}`}
              onPointerDown={point}
              onPointerMove={point}
              onFocus={() => setCell((present) => present ?? [0, 0])}
              onKeyDown={press}
              // A finger cannot hover, so a tap only names the cell. The name is a button.
              onClick={() => {
                if (!isTouched.current) show(student);
              }}
            />
            {cell && (
              <div
                class="cursor screen"
                ref={(node) => {
                  if (document.activeElement === canvas.current) node?.scrollIntoView({block: 'nearest', inline: 'nearest'});
                }}
                style={{
                  left: `${(100 * x) / columns.length}%`,
                  width: `${100 / columns.length}%`,
                  top: ROW_HEIGHT * y,
                  height: ROW_HEIGHT,
                }}
              />
            )}
          </div>
        </div>
      </div>
    </Section>
  );
}
