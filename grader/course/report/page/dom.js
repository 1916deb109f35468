'use strict';

/* exported VERDICTS, faint, number, rank, percent, plural, section, verdict, table, folded, codeBlock, figures, counterexample, diagnosis, checkList */
// Shared by the class report and the daemon's page.

const VERDICTS = {
  AC: 'accepted', WA: 'wrong answer', TLE: 'time limit', MLE: 'memory limit', OLE: 'output limit',
  RE: 'runtime error', CE: 'compile error', JE: 'judge error', SKIP: 'skipped',
};

/** Children that are not nodes become text, never markup. Null and false are left out. */
function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) node[name] = value;
    else if (name === 'style') node.style.cssText = value;  // the attribute would need a looser security policy
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child !== null && child !== false) node.append(child);
  return node;
}

const faint = (...text) => el('span', {class: 'faint'}, text);
const number = (value) => (value === null ? '–' : String(Math.round(value * 100) / 100));
const rank = (score) => (score === null ? -1 : score);
const percent = (share) => `${number(share * 100)}%`;
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const section = (title, ...content) => el('section', {}, el('h2', {}, title), content);
const verdict = (code, text = code) => el('span', {class: 'verdict', style: `--colour: var(--${code})`}, text);
const row = (cells) => el('tr', {}, cells.map((cell) => el('td', {}, cell)));

function table(headings, rows) {
  return el('div', {class: 'scroll'}, el('table', {},
    el('thead', {}, el('tr', {}, headings.map((heading) => el('th', {}, heading)))), el('tbody', {}, rows.map(row))));
}

function folded(title, open, content) {
  return el('details', open ? {open: ''} : {}, el('summary', {}, title), content);
}

/** Source code with line numbers. Lines whose numbers are in `marked` stand out. */
function codeBlock(name, text, marked = new Set()) {
  const lines = text.trimEnd().split('\n').map((line, i) => el('span', marked.has(i + 1) ? {class: 'shared'} : {}, line));
  return [el('div', {class: 'faint'}, name), el('pre', {class: 'code'}, lines)];
}

const figures = (pairs) => el('div', {class: 'figures'}, pairs.map(([value, label]) => el('div', {class: 'figure'}, el('b', {}, value), faint(label))));

/** The input, the answer and the program's output side by side, or why there are none. */
function counterexample(example, whose) {
  if (!example.found) return el('p', {class: 'faint'}, example.message);
  const column = (title, text) => el('div', {}, faint(title), el('pre', {}, text.trimEnd() || faint('nothing')));
  const output = (title, dialogue, text) => column(dialogue ? `${title}, with the input as typed` : title, dialogue || text);
  return [
    el('div', {class: 'example'}, column('Input', example.input), output('Expected', example.expected_dialogue, example.expected),
      output(whose, example.dialogue, example.actual)),
    el('p', {class: 'lines'}, verdict(example.verdict), ' ', example.message),
    example.diff ? column('With the blanks visible', example.diff) : '',
  ];
}

const diagnosis = (found) => (found ? el('p', {class: 'diagnosis'}, el('b', {}, 'What is wrong: '),
  found.file ? `${found.file}, line ${found.line}: ` : '', `${found.message}.`) : '');

const checkList = (checks = []) => checks.map((check) => el('p', {}, verdict(check.passed ? 'AC' : 'WA', check.name),
  check.max_score > 0 && faint(` ${number(check.score)} of ${number(check.max_score)}`), check.message && `: ${check.message}`));
