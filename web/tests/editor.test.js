import assert from 'node:assert/strict';
import {test} from 'node:test';

import {diagnosticsIn} from '../src/editor/diagnostics.ts';
import {inLanguage, losesWork, withFiles, withoutTheOldest} from '../src/editor/work.ts';
import {changeFrom, typedSince} from '../src/views/decision_fields.ts';

const PYTHON = {id: 'python', extensions: ['.py'], preferred: true};
const file = (name, text = name) => ({name, text});

test('diagnostics come from compilers and from the innermost of the own frames of a traceback', () => {
  const places = (log) =>
    diagnosticsIn([file('a.c'), file('a.py'), file('a.rs'), file('A.cs')], [log]).map((diagnostic) =>
      Object.values(diagnostic).join('|'),
    );
  assert.deepEqual(places('a.c: In function f:\na.c:3:7: warning: unused\na.c:1:1: note: here\n/usr/x.h:9:1: error: no'), [
    'a.c|3|warning|warning: unused',
  ]);
  assert.deepEqual(
    places(
      'Traceback:\n  File "a.py", line 9, in m\n    f()\n  File "a.py", line 2, in f\n  File "/lib.py", line 5\nKeyError: 1',
    ),
    ['a.py|2|error|KeyError: 1'],
  );
  assert.deepEqual(places('error[E1]: bad\n --> a.rs:4:2\nA.cs(5,1): error CS1: no'), [
    'a.rs|4|error|error[E1]: bad',
    'A.cs|5|error|error CS1: no',
  ]);
});

test('chosen files replace only a placeholder, their namesakes, or work in another language', () => {
  const names = (files, chosen, language = 'python') =>
    withFiles({}, {language: 'python', files}, {files: chosen, language}).files.map(({text}) => text);
  assert.deepEqual(names([file('main.py', '\n')], [file('a.py')]), ['a.py']);
  assert.deepEqual(names([file('main.py', '')], [file('data.txt')], null), ['', 'data.txt']);
  assert.deepEqual(names([file('main.py'), file('a.py', 'old')], [file('a.py')]), ['main.py', 'a.py']);
  assert.deepEqual(names([file('main.py')], [file('a.c')], 'c'), ['a.c']);
});

test('a change of language keeps typed code, and swaps an untouched starter', () => {
  const task = {starter: {c: [file('f.c')], python: [file('f.py')]}};
  const typed = {language: 'c', files: [file('f.c', 'mine')]};
  assert.deepEqual(inLanguage(task, {language: 'c', files: [file('f.c')]}, PYTHON).files, [file('f.py')]);
  assert.deepEqual(inLanguage(task, typed, PYTHON).files, [file('f.py', 'mine')]);
  assert.equal(losesWork(task, typed, inLanguage(task, typed, PYTHON)), false);
  assert.equal(losesWork(task, typed, {language: 'c', files: [file('f.c')]}), true);
});

test('a decision has only what was typed, and refuses a doubtful number', () => {
  assert.equal(
    JSON.stringify(changeFrom({'["rubric","style"]': ' ７,5', '["excused"]': false, '["comment"]': '3'})),
    '{"rubric":{"style":7.5},"excused":null,"comment":"3"}',
  );
  assert.throws(() => changeFrom({'["score"]': '1,000'}), /not a number/);
});

test('what is typed while a decision is being saved stays', () => {
  assert.deepEqual(typedSince({a: '1', b: '2'}, {a: '1', b: '23', c: true}), {b: '23', c: true});
  assert.equal(typedSince({a: '1'}, {a: '1'}), undefined);
});

test('of too much replaced work the oldest goes, wherever it stands', () => {
  const times = [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 10];
  assert.deepEqual(
    withoutTheOldest(times.map((time) => ({time}))).map(({time}) => time),
    times.filter((time) => time !== 0),
  );
});
