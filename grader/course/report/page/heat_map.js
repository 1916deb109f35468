/* global VERDICTS, el, rank, section, verdict, students, showStudent */
/* exported heatMap */

const HEAT_ROW_HEIGHT = 13;

/** One pixel for each student and test, stretched, so that a class of thousands costs little. */
function heatMap(problem, p) {
  const codesOf = (student) => (student.problems[p].verdict === 'CE' ? problem.tests.map(() => 'CE') : student.problems[p].tests);
  const columns = students.filter((student) => (student.problems[p].tests || []).length > 0)
    .sort((a, b) => rank(b.problems[p].score) - rank(a.problems[p].score) || codesOf(a).join().localeCompare(codesOf(b).join()));
  if (columns.length === 0) return null;
  const hint = 'A column for each student, best first. Point at a cell, tap it or use the arrow keys; click or Enter opens the student.';
  const caption = el('p', {class: 'faint caption', 'aria-live': 'polite'}, hint);
  const cursor = el('div', {class: 'cursor', hidden: ''});
  const canvas = el('canvas', {
    width: columns.length, height: problem.tests.length, tabindex: 0, role: 'application',
    'aria-label': `Verdicts by student and test for ${problem.id}`, style: `height: ${HEAT_ROW_HEIGHT * problem.tests.length}px`,
  });

  let [column, test] = [0, 0];
  const select = (x, y) => {
    column = Math.max(0, Math.min(columns.length - 1, Math.floor(x)));
    test = Math.max(0, Math.min(problem.tests.length - 1, Math.floor(y)));
    const student = columns[column];
    caption.replaceChildren(el('button', {onclick: () => showStudent(student)}, student.name),
      ` · ${problem.tests[test]} · ${VERDICTS[codesOf(student)[test]]}`);
    cursor.hidden = false;
    cursor.style.cssText = `left: ${(100 * column) / columns.length}%; width: ${100 / columns.length}%;
      top: ${HEAT_ROW_HEIGHT * test}px; height: ${HEAT_ROW_HEIGHT}px`;
  };
  let isTouched = false;
  canvas.onpointerdown = canvas.onpointermove = (event) => {
    isTouched = event.pointerType === 'touch';
    select((event.offsetX / canvas.clientWidth) * columns.length, event.offsetY / HEAT_ROW_HEIGHT);
  };
  // A finger cannot hover, so a tap only names the cell. The name is a button.
  canvas.onclick = () => { if (!isTouched) showStudent(columns[column]); };
  canvas.onfocus = () => select(column, test);
  canvas.onkeydown = (event) => {
    const step = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Home: [-Infinity, 0], End: [Infinity, 0]}[event.key];
    if (!step && event.key !== 'Enter') return;
    event.preventDefault();
    if (step) select(column + step[0], test + step[1]);
    else showStudent(columns[column]);
    cursor.scrollIntoView({block: 'nearest', inline: 'nearest'});
  };

  const paint = () => {
    const context = canvas.getContext('2d');
    const style = getComputedStyle(document.documentElement);
    const colours = Object.fromEntries(Object.keys(VERDICTS).map((code) => [code, style.getPropertyValue(`--${code}`)]));
    columns.forEach((student, x) => codesOf(student).forEach((code, y) => {
      context.fillStyle = colours[code];
      context.fillRect(x, y, 1, 1);
    }));
  };
  paint();
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', paint);
  const seen = new Set(columns.flatMap((student) => codesOf(student)));
  return section(`Students by test: ${problem.id} ${problem.title}`,
    el('div', {class: 'legend'}, Object.entries(VERDICTS).filter(([code]) => seen.has(code)).map(([code, words]) => verdict(code, words))),
    caption, el('div', {class: 'heat'}, el('div', {class: 'labels'}, problem.tests.join('\n')),
      el('div', {class: 'map'}, el('div', {style: `min-width: ${columns.length}px; max-width: ${40 * columns.length}px`}, canvas, cursor))));
}
