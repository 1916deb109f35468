/* global VERDICTS, el, faint, number, percent, plural, section, verdict, table, folded, codeBlock, figures, counterexample, diagnosis, checkList */
/* global heatMap, studentTable */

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

const overlapOf = (pair) => `${Math.floor(pair.overlap * 100)}%`;
const noteText = (note) => [note.text, note.advice && el('div', {class: 'faint lines'}, note.advice)];

/** A student whose whole grade was set by hand has no score by problem. */
function partDetails(part, problem, isSettled) {
  const facts = [
    part.language, part.verdict && `${part.time_ms} ms`, part.verdict && `${number(part.memory_kib / 1024)} MiB`,
    part.submitted && `handed in ${part.submitted}`, part.late && 'late',
    part.late_penalty > 0 && `penalty ${percent(part.late_penalty)}`, part.overridden && 'overridden', part.comment,
  ];
  return [
    el('h3', {}, `${problem.id} ${problem.title}`, !isSettled && `: ${number(part.score)} of ${number(part.max_score)}`),
    el('p', {}, part.verdict ? [verdict(part.verdict, VERDICTS[part.verdict]), ' '] : '', faint(facts.filter(Boolean).join(' · '))),
    diagnosis(part.diagnosis),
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
    el('p', {}, `${number(student.score)} of ${number(student.max_score)} · ${statusOf(student)}`, student.team && ` · team ${student.team}`,
      student.comment && ` · ${student.comment}`),
    student.notes.map((note) => el('div', note.blocking ? {class: 'danger'} : {}, noteText(note))),
    (student.rubric || []).map((part) => part.score !== null && el('p', {}, `${part.name}: ${number(part.score)} of ${number(part.max_score)}`)),
    student.problems.map((part, i) => partDetails(part, book.problems[i], student.is_settled)));
}

function showPair(pair) {
  const problem = book.problems.findIndex((each) => each.id === pair.problem);
  const sides = [pair.first, pair.second].map((id, side) => {
    const student = byId.get(id);
    return el('div', {}, el('h3', {}, who(student)), listing(student.problems[problem], pair.lines[side]));
  });
  show(el('h2', {}, `${overlapOf(pair)} of the smaller program's uncommon code is in the other`),
    el('p', {class: 'faint'}, 'Marked lines match once names, layout and comments are set aside. Code that many in the class have is not marked.'),
    el('div', {class: 'halves'}, sides));
}

function statusOf(student) {
  return [student.status.replace('_', ' '), student.late && 'late', student.overridden && 'overridden'].filter(Boolean).join(', ');
}

function heading() {
  const scores = students.filter((s) => s.score !== null).map((s) => s.score).sort((a, b) => a - b);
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
      diagnosis(mistake.diagnosis), counterexample(mistake.example, 'What each of them gives'), names.length > 12 ? folded('Who', false, names) : el('p', {}, names));
  });
  return groups.length > 0 && section(`Common mistakes: ${problem.id} ${problem.title}`,
    el('p', {class: 'faint'}, 'The programs in a group have the same diagnosis, or give the same wrong outputs on the same small inputs.'),
    groups.slice(0, 3), groups.length > 3 && folded(plural(groups.length - 3, 'more group'), false, groups.slice(3)));
}

function similarPairs() {
  return section('Similar pairs',
    el('p', {class: 'faint'}, 'A lead, not a finding. Short solutions look alike, and two students may have learnt from the same source. ',
      'Starter code and code that many share are left out. Read both programs before you conclude anything.'),
    book.similar.length === 0 ? el('p', {}, 'No two programs stand out.') :
      table(['Students', 'Shared, of the smaller program', ''], book.similar.map((pair) => [
        [who(byId.get(pair.first)), ' and ', who(byId.get(pair.second)), book.problems.length > 1 && faint(` in ${pair.problem}`)],
        overlapOf(pair), el('button', {onclick: () => showPair(pair)}, 'Compare')])));
}

document.title = book.title;
const isOnBackdrop = ({target, clientX: x, clientY: y}) => {
  const box = dialog.getBoundingClientRect();
  return target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
};
// A selection that is dragged out of the dialog also ends with a click.
let wasPressedOnBackdrop = false;
dialog.onpointerdown = (event) => { wasPressedOnBackdrop = isOnBackdrop(event); };
dialog.onclick = (event) => { if (wasPressedOnBackdrop && isOnBackdrop(event)) dialog.close(); };
document.querySelector('main').append(el('div', {},
  heading(), attention(), el('div', {class: 'halves'}, histogram(), mostFailed()),
  book.problems.map(commonMistakes), book.problems.map(heatMap), studentTable(), similarPairs()));
