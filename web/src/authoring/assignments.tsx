import type {JSX} from 'preact';
import {useState} from 'preact/hooks';

import {Choice, ConfirmButton, Form, TextField} from '../components/controls';
import {Section} from '../components/layout';
import {Table} from '../components/table';
import {assignmentInWords, isYes} from './assignment_in_words';
import {COURSE_FILE, type Edits, resolved, slugOf} from './edits';
import {DateField, editLink, Flag, Unreadable} from './fields';
import {itemsIn, type Keys, keysIn, textIn, type Value} from './yaml_text';

export const assignmentPaths = (edits: Edits): string[] =>
  itemsIn(edits.keysAt(COURSE_FILE)?.assignments).map((name) => resolved('', textIn(name)));
/** An item of an assignment's `problems`, which may be just the problem's name. */
export const problemKeys = (item: Value): Keys => (typeof item === 'string' ? {problem: item} : keysIn(item));

const without = (keys: Keys): Keys => Object.fromEntries(Object.entries(keys).filter(([, value]) => value));
const replaced = (items: Value[], at: number, item?: Value): Value[] =>
  items.flatMap((each, i) => (i !== at ? [each] : item === undefined ? [] : [item]));

interface Part {
  keys: Keys;
  set: (keys: Keys) => void;
}

function ProblemRows({keys, set, choices}: Part & {choices: string[]}): JSX.Element {
  const items = itemsIn(keys.problems);
  const weigh = (i: number, item: Keys, weight: string): void => {
    const weighed = without({...item, weight});
    set({problems: replaced(items, i, Object.keys(weighed).length === 1 ? textIn(item.problem) : weighed)});
  };
  const others = choices.filter((choice) => !items.some((item) => problemKeys(item).problem === choice));
  return (
    <Section title="Problems">
      {items.map(problemKeys).map((item, i) => (
        <div class="controls">
          <span class="mono">{textIn(item.problem)}</span>
          <TextField
            class="short"
            label="Points, if not its own"
            value={textIn(item.weight)}
            onInput={(weight) => weigh(i, item, weight)}
          />
          <button onClick={() => set({problems: replaced(items, i)})}>Take it out</button>
        </div>
      ))}
      {others.length > 0 && (
        <Choice
          label="Add a problem"
          value=""
          options={[['', 'Choose…'], ...others.map((path): [string, string] => [path, path])]}
          onChange={(path) => set({problems: [...items, path]})}
        />
      )}
      {choices.length === 0 && <p class="faint">The course has no problems yet. Add one under Problems.</p>}
    </Section>
  );
}

function Marking({keys, set, staff}: Part & {staff: string[]}): JSX.Element {
  const rubric = itemsIn(keys.rubric);
  const markers = itemsIn(keys.markers);
  return (
    <Section title="Marking by staff">
      {rubric.map(keysIn).map((part, i) => (
        <div class="controls">
          <TextField
            label="Part of the rubric"
            value={textIn(part.name)}
            onInput={(name) => set({rubric: replaced(rubric, i, {...part, name})})}
          />
          <TextField
            class="short"
            label="Its points"
            value={textIn(part.points)}
            onInput={(points) => set({rubric: replaced(rubric, i, {...part, points})})}
          />
          <button onClick={() => set({rubric: replaced(rubric, i)})}>Remove the part</button>
        </div>
      ))}
      <button class="secondary" onClick={() => set({rubric: [...rubric, {name: '', points: '10'}]})}>
        Add a part to the rubric
      </button>
      {staff.map((name) => (
        <Flag
          label={`Give ${name} a share of the students`}
          is={markers.includes(name)}
          onChange={(is) => set({markers: is ? [...markers, name] : markers.filter((each) => each !== name)})}
        />
      ))}
      <Flag label="Mark without names" is={isYes(keys.anonymous, false)} onChange={(is) => set({anonymous: is ? 'true' : ''})} />
      <Flag
        label="Students see marks and comments"
        is={isYes(keys.release_marks, true)}
        onChange={(is) => set({release_marks: String(is)})}
      />
      <DateField
        label="Regrades can be asked for until"
        value={textIn(keys.regrades_until)}
        onInput={(date) => set({regrades_until: date})}
      />
    </Section>
  );
}

export function AssignmentForm({edits, path, problems}: {edits: Edits; path: string; problems: string[]}): JSX.Element {
  const keys = edits.keysAt(path);
  const course = edits.keysAt(COURSE_FILE) ?? {};
  if (!keys) return <Unreadable edits={edits} path={path} />;
  const set = (changes: Keys): void => edits.setKeys(path, changes);
  const bound = (key: string): {value: string; onInput: (value: string) => void} => ({
    value: textIn(keys[key]),
    onInput: (value) => set({[key]: value}),
  });
  const late = keysIn(keys.late);
  const boundLate = (key: string): ReturnType<typeof bound> => ({
    value: textIn(late[key]),
    onInput: (value) => set({late: without({...late, [key]: value})}),
  });
  const choice = (label: string, key: string, options: [string, string][]): JSX.Element => {
    const value = textIn(keys[key]);
    return (
      <Choice
        label={label}
        value={value}
        options={options.some(([each]) => each === value) ? options : [...options, [value, value]]}
        onChange={bound(key).onInput}
      />
    );
  };
  const upwards = '../'.repeat(path.split('/').length - 1) || './';
  const staff = Object.values(keysIn(course.staff)).flatMap(itemsIn).map(textIn);
  return (
    <>
      <Section title={textIn(keys.title) || path}>
        <p class="comment" role="status">
          {assignmentInWords(keys, textIn(keys.timezone ?? course.timezone))}
        </p>
        <div class="controls">
          <TextField label="Title" {...bound('title')} />
          <TextField class="short" label="Weight in the term, if not its points" {...bound('term_weight')} />
        </div>
        <div class="controls">
          <DateField label="Opens" {...bound('opens')} />
          <DateField label="Deadline" {...bound('deadline')} />
          <DateField label="Closes" {...bound('closes')} />
        </div>
        <div class="controls">
          <TextField class="short" label="Late penalty, as 10%" {...boundLate('penalty')} />
          <TextField class="short" label="For each, as 1d" {...boundLate('per')} />
          <TextField class="short" label="At most, as 50%" {...boundLate('max')} />
          <TextField class="short" label="Grace, as 15min" {...boundLate('grace')} />
        </div>
        <div class="controls">
          <TextField class="short" label="Most attempts" {...bound('max_attempts')} />
          {choice('The attempt that counts', 'attempt', [
            ['', keys.scoreboard ? 'The best' : 'The last'],
            ['best', 'The best'],
            ['first', 'The first'],
          ])}
          {choice('Results', 'results', [
            ['', 'At once'],
            ['after_close', 'After the close, as in an exam'],
          ])}
          {choice('Hidden tests', 'release_tests', [
            ['', 'Stay hidden'],
            ['after_close', 'Are shown after the close'],
          ])}
        </div>
      </Section>
      <ProblemRows keys={keys} set={set} choices={problems.map((problem) => upwards + problem)} />
      <Marking keys={keys} set={set} staff={staff} />
    </>
  );
}

export function AssignmentList({edits}: {edits: Edits}): JSX.Element {
  const [title, setTitle] = useState('');
  const course = edits.keysAt(COURSE_FILE);
  if (!course) return <Unreadable edits={edits} path={COURSE_FILE} />;
  const listed = itemsIn(course.assignments);
  const add = async (): Promise<void> => {
    const path = `${slugOf(title) || 'assignment'}.yaml`;
    if (edits.paths.includes(path)) throw new Error(`${path} exists already; choose another title.`);
    edits.setKeys(COURSE_FILE, {assignments: [...listed, path]});
    edits.setKeys(path, {version: '1', title});
    location.hash = editLink(edits.course, 'assignments', path);
  };
  const remove = (path: string) => async (): Promise<void> => {
    edits.setKeys(COURSE_FILE, {assignments: listed.filter((name) => resolved('', textIn(name)) !== path)});
    edits.type(path, null);
  };
  return (
    <section>
      <Table
        label="Assignments"
        rows={assignmentPaths(edits)}
        keyOf={String}
        empty="No assignments yet."
        columns={[
          {
            title: 'Assignment',
            cell: (path) => <a href={editLink(edits.course, 'assignments', path)}>{textIn(edits.keysAt(path)?.title) || path}</a>,
          },
          {title: 'Due', cell: (path) => textIn(edits.keysAt(path)?.deadline ?? edits.keysAt(path)?.closes)},
          {
            title: 'Removal',
            cell: (path) => (
              <ConfirmButton action={remove(path)} question="Its work stays, and no longer counts.">
                Remove
              </ConfirmButton>
            ),
          },
        ]}
      />
      <Form action={add}>
        <div class="controls">
          <TextField label="Title of a new assignment" required value={title} onInput={setTitle} />
          <button class="secondary">Add the assignment</button>
        </div>
      </Form>
    </section>
  );
}
