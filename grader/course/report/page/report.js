/* global VERDICTS, el, faint, number, rank, percent, plural, section, verdict, row, table, folded, codeBlock, figures, counterexample, checkList */

const [book, ...students] = JSON.parse(document.getElementById('data').textContent);
const byId = new Map(students.map((student) => [student.id, student]));
const dialog = document.querySelector('dialog');

const link = (student) => el('button', {onclick: () => showStudent(student)}, student.name);
const who = (student) => [link(student), student.name !== student.id && faint(' ', student.id)];

function show(...content) {
  dialog.replaceChildren(el('div', {}, el('button', {class: 'close', onclick: () => dialog.close()}, 'Close'), content));
  if (!dialog.open) dialog.showModal();
}

function listing(part, sharedLines = []) {
  return part.sources.map((text, file) => codeBlock(part.files[file], text, new Set(sharedLines[file])));
}

const noteText = (note) => [note.text, note.advice && el('div', {class: 'faint'}, note.advice)];

function partDetails(part, problem) {
  const facts = [
    part.language, part.verdict && `${part.time_ms} ms`, part.verdict && `${number(part.memory_kib / 1024)} MiB`,
    part.submitted && `handed in ${part.submitted}`, part.late && 'late',
    part.late_penalty > 0 && `penalty ${percent(part.late_penalty)}`, part.overridden && 'overridden', part.comment,
  ];
  return [
    el('h3', {}, `${problem.id} ${problem.title}: ${number(part.score)} of ${number(part.max_score)}`),
    el('p', {}, part.verdict ? [verdict(part.verdict, VERDICTS[part.verdict]), ' '] : '', faint(facts.filter(Boolean).join(' · '))),
    part.counterexample ? counterexample(part.counterexample, 'Their output') : '',
    (part.failures || []).map((failure) => [
      el('p', {}, verdict(failure.verdict), ` ${failure.name}: ${failure.message}`),
      failure.stderr && el('pre', {}, failure.stderr),
    ]),
    checkList(part.checks),
    part.compile_log ? folded('Compiler messages', part.verdict === 'CE', el('pre', {}, part.compile_log)) : '',
    listing(part),
  ];
}

function showStudent(student) {
  show(
    el('h2', {}, student.name, ' ', student.name !== student.id && faint(student.id)),
    el('p', {}, `${number(student.score)} of ${number(student.max_score)} · ${statusOf(student)}`, student.comment && ` · ${student.comment}`),
    student.notes.map((note) => el('div', note.blocking ? {class: 'danger'} : {}, noteText(note))),
    student.problems.map((part, i) => partDetails(part, book.problems[i])));
}

function showPair(pair) {
  const problem = book.problems.findIndex((each) => each.id === pair.problem);
  const sides = [pair.first, pair.second].map((id, side) => {
    const student = byId.get(id);
    return el('div', {}, el('h3', {}, who(student)), listing(student.problems[problem], pair.lines[side]));
  });
  show(el('h2', {}, `${percent(pair.overlap)} of their uncommon code is shared`),
    el('p', {class: 'faint'}, 'Marked lines match once names, layout and comments are set aside.'),
    el('div', {class: 'halves'}, sides));
}

function statusOf(student) {
  return [student.status.replace('_', ' '), student.late && 'late', student.overridden && 'overridden'].filter(Boolean).join(', ');
}

function heading() {
  const scores = students.filter((s) => s.score !== null && s.status !== 'missing').map((s) => s.score).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const counts = [
    [students.length, 'students'],
    [scores.length ? number((scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2) : '–', `median of ${number(book.max_score)}`],
    [scores.filter((score) => score >= book.max_score).length, 'with full marks'],
    [students.filter((s) => s.late).length, 'late'],
    [students.filter((s) => s.status === 'missing').length, 'handed in nothing'],
    [students.filter((s) => s.score === null && s.status !== 'excused').length, 'grades still blank'],
  ];
  return [
    el('h1', {}, book.title),
    el('div', {class: 'faint'}, book.problems.map((problem) => `${problem.id} ${problem.title}`).join(' · ')),
    figures(counts),
  ];
}

function attention() {
  const notes = [
    ...book.notes.map((note) => ({note, subject: 'The class'})),
    ...students.flatMap((student) => student.notes.map((note) => ({note, subject: who(student)}))),
  ];
  const list = (title, open, headings, rows) => rows.length > 0 && folded(title(rows.length), open, table(headings, rows));
  const notesWhere = (blocking) => notes.filter(({note}) => note.blocking === blocking).map(({note, subject}) => [subject, noteText(note)]);
  return section('Needs attention',
    notes.length === 0 && el('p', {}, 'Nothing. Every student has a grade.'),
    list((n) => el('span', {class: 'danger'}, `${n} to settle before you upload`), true, ['Who', 'What'], notesWhere(true)),
    list((n) => `${n} worth a look`, true, ['Who', 'What'], notesWhere(false)),
    list((n) => `${plural(n, 'grade')} changed since the last run`, true, ['Who', 'Before', 'Now'],
      book.changes.map((change) => [byId.has(change.id) ? who(byId.get(change.id)) : change.name, change.before, change.after])),
    list((n) => `${plural(n, 'file')} not graded`, false, ['File', 'Reason'], book.unmatched.map((file) => [file.path, file.reason])),
    list((n) => `${n} skipped as litter`, false, ['File or folder'], book.litter.map((path) => [path])));
}

function histogram() {
  const bins = Array(11).fill(0);
  for (const {score} of students) {
    if (score !== null) bins[Math.min(10, Math.floor((10 * score) / (book.max_score || 1) + 1e-9))] += 1;
  }
  const tallest = Math.max(1, ...bins);
  return section('Scores', el('p', {class: 'faint'}, 'Students by share of the maximum. Blank grades are left out.'),
    el('div', {class: 'histogram'}, bins.map((count, i) => el('div', {title: i < 10 ? `${10 * i}% up to ${10 * i + 10}%` : 'full marks'},
      count || '', el('div', {class: 'bar', style: `height: ${(200 * count) / tallest}px`}), faint(10 * i)))));
}

function mostFailed() {
  const tests = book.problems.flatMap((problem, p) => problem.tests.map((name, t) => {
    const results = students.map((student) => (student.problems[p].tests || [])[t] || 'SKIP').filter((code) => code !== 'SKIP');
    const failed = results.filter((code) => code !== 'AC').length;
    return {name: book.problems.length > 1 ? `${problem.id} ${name}` : name, failed, ran: results.length};
  })).filter((test) => test.failed > 0).sort((a, b) => b.failed - a.failed).slice(0, 8);
  return section('Tests most failed', tests.length === 0 ? el('p', {}, 'No test was failed.') :
    table(['Test', 'Failed', ''], tests.map((test) => [test.name, [test.failed, faint(` of ${test.ran} run`)],
      el('div', {class: 'bar', style: `width: ${(90 * test.failed) / tests[0].failed}px`})])));
}

function commonMistakes(problem) {
  const groups = book.mistakes.filter((mistake) => mistake.problem === problem.id).map((mistake) => {
    const members = mistake.students.map((id) => byId.get(id));
    const names = members.map((student, i) => [i > 0 && ', ', link(student)]);
    return el('div', {class: 'mistake'}, el('h3', {}, plural(members.length, 'student')),
      counterexample(mistake.example, `Output of ${members[0].name}`), names.length > 12 ? folded('Who', false, names) : el('p', {}, names));
  });
  return groups.length > 0 && section(`Common mistakes: ${problem.id} ${problem.title}`,
    el('p', {class: 'faint'}, 'The programs in a group fail the same small inputs, so they probably share a misunderstanding.'),
    groups.slice(0, 3), groups.length > 3 && folded(plural(groups.length - 3, 'more group'), false, groups.slice(3)));
}

/** One pixel for each student and test, stretched, so that a class of thousands costs little. */
function heatMap(problem, p) {
  const codesOf = (student) => (student.problems[p].verdict === 'CE' ? problem.tests.map(() => 'CE') : student.problems[p].tests);
  const columns = students.filter((student) => (student.problems[p].tests || []).length > 0)
    .sort((a, b) => rank(b.problems[p].score) - rank(a.problems[p].score) || codesOf(a).join().localeCompare(codesOf(b).join()));
  if (columns.length === 0) return null;
  const hint = 'A column for each student, best first. Point at a cell, or click it.';
  const caption = el('p', {class: 'faint'}, hint);
  const canvas = el('canvas', {
    width: columns.length, height: problem.tests.length, role: 'img', 'aria-label': `Verdicts by student and test for ${problem.id}`,
    style: `height: ${13 * problem.tests.length}px; min-width: ${columns.length}px; max-width: ${40 * columns.length}px`,
  });
  const cellAt = (event) => [
    columns[Math.min(columns.length - 1, Math.max(0, Math.floor((event.offsetX / canvas.clientWidth) * columns.length)))],
    Math.min(problem.tests.length - 1, Math.max(0, Math.floor(event.offsetY / 13))),
  ];
  canvas.onmousemove = (event) => {
    const [student, test] = cellAt(event);
    caption.textContent = canvas.title = `${student.name} · ${problem.tests[test]} · ${VERDICTS[codesOf(student)[test]]}`;
  };
  canvas.onmouseleave = () => { caption.textContent = hint; };
  canvas.onclick = (event) => showStudent(cellAt(event)[0]);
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
    caption, el('div', {class: 'heat'}, el('div', {class: 'labels'}, problem.tests.join('\n')), el('div', {class: 'map'}, canvas)));
}

function studentTable() {
  const columns = [
    {title: 'Name', key: (s) => s.name, cell: link},
    {title: 'Id', key: (s) => s.id},
    {title: 'Score', key: (s) => rank(s.score), cell: (s) => el('b', {}, number(s.score))},
    ...book.problems.map((problem, p) => ({
      title: problem.id,
      key: (s) => rank(s.problems[p].score),
      cell: ({problems: {[p]: part}}) => [part.verdict ? verdict(part.verdict) : '', faint(' ', number(part.score))],
    })),
    {title: 'First failure', key: (s) => s.problems.flatMap((part) => part.failures || []).map((failure) => failure.name)[0] || ''},
    {title: 'Status', key: statusOf},
  ];
  const rows = students.map((student) => ({student, node: row(columns.map((column) => (column.cell || column.key)(student)))}));
  const body = el('tbody', {}, rows.map(({node}) => node));
  const order = new Intl.Collator(undefined, {numeric: true});
  const headings = columns.map((column) => {
    const cell = el('th', {}, el('button', {onclick: () => {
      const sign = cell.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
      for (const other of headings) other.removeAttribute('aria-sort');
      cell.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
      rows.sort((a, b) => {
        const [x, y] = [column.key(a.student), column.key(b.student)];
        return sign * (typeof x === 'number' ? x - y : order.compare(x, y));
      });
      for (const {node} of rows) body.append(node);
    }}, column.title));
    return cell;
  });
  const filter = el('input', {type: 'search', placeholder: 'Filter by name, verdict or test', 'aria-label': 'Filter students', oninput: () => {
    for (const {node} of rows) node.hidden = !node.textContent.toLowerCase().includes(filter.value.toLowerCase());
  }});
  return section('Students', filter, el('div', {class: 'scroll'}, el('table', {id: 'students'}, el('thead', {}, el('tr', {}, headings)), body)));
}

function similarPairs() {
  return section('Similar pairs',
    el('p', {class: 'faint'}, 'A lead, not a finding. Short solutions look alike, and two students may have learnt from the same source. ',
      'Starter code and code that many share are left out. Read both programs before you conclude anything.'),
    book.similar.length === 0 ? el('p', {}, 'No two programs stand out.') :
      table(['Student', 'Student', 'Problem', 'Uncommon code shared', ''], book.similar.map((pair) => [
        who(byId.get(pair.first)), who(byId.get(pair.second)), pair.problem, percent(pair.overlap),
        el('button', {onclick: () => showPair(pair)}, 'Compare')])));
}

document.title = book.title;
dialog.onclick = (event) => { if (event.target === dialog) dialog.close(); };
document.querySelector('main').append(el('div', {},
  heading(), attention(), el('div', {class: 'halves'}, histogram(), mostFailed()),
  book.problems.map(commonMistakes), book.problems.map(heatMap), studentTable(), similarPairs()));
