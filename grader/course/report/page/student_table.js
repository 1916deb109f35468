/* global VERDICTS, el, faint, number, rank, section, verdict, row, book, students, link, statusOf */
/* exported studentTable */

const withoutAccents = (text) => text.normalize('NFD').replace(/[\u0300-\u036f]/g, '').normalize().toLowerCase();

function searchable(student) {
  const failed = student.problems.flatMap((part, p) => book.problems[p].tests
    .filter((name, t) => !['AC', 'SKIP', undefined].includes((part.tests || [])[t]))).map(withoutAccents);
  const labels = [student.name, student.id, student.team || '', statusOf(student)].map(withoutAccents);
  return {
    failed,
    verdicts: student.problems.map((part) => part.verdict),
    words: [...labels, ...failed].flatMap((text) => [text, ...text.split(/[^\p{L}\p{N}]+/u)]),
  };
}

/** A verdict or a test's name means just that. Any other term is the start of a word. */
function filterFor(query) {
  const whole = withoutAccents(query.trim());
  const verdictOf = (term) => Object.keys(VERDICTS).find((code) => term === code.toLowerCase() || term === VERDICTS[code]);
  const tests = new Set(book.problems.flatMap((problem) => problem.tests).map(withoutAccents));
  const conditions = (verdictOf(whole) || tests.has(whole) ? [whole] : whole.split(/\s+/)).map((term) => {
    const code = verdictOf(term);
    if (code) return ({verdicts, words}) => verdicts.includes(code) || words.includes(term);
    if (tests.has(term)) return ({failed, words}) => failed.includes(term) || words[0] === term;
    // These scripts put no space between the parts of a name.
    if (/[\p{Script=Han}\p{Script=Hangul}]/u.test(term)) return ({words}) => words.some((word) => word.includes(term));
    return ({words}) => words.some((word) => word.startsWith(term));
  });
  return (facts) => conditions.every((holds) => holds(facts));
}

function studentTable() {
  const columns = [
    {title: 'Name', key: (s) => s.name, cell: link},
    {title: 'Id', key: (s) => s.id, isMinor: true},
    {title: 'Score', key: (s) => rank(s.score), cell: (s) => el('b', {}, number(s.score))},
    ...book.problems.map((problem, p) => ({
      title: problem.id,
      key: (s) => rank(s.problems[p].score),
      cell: ({problems: {[p]: part}}) => [part.verdict ? verdict(part.verdict) : '', faint(' ', number(part.score))],
    })),
    students.some((s) => s.team) && {title: 'Team', key: (s) => s.team || '', isMinor: true},
    {title: 'First failure', key: (s) => s.problems.flatMap((part) => part.failures || []).map((failure) => failure.name)[0] || '', isMinor: true},
    {title: 'Status', key: statusOf},
  ].filter(Boolean);
  const rows = students.map((student) => ({
    student, facts: searchable(student), node: row(columns.map((column) => (column.cell || column.key)(student))),
  }));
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
  for (const cells of [headings, ...rows.map(({node}) => node.cells)]) {
    columns.forEach((column, i) => cells[i].classList.toggle('minor', Boolean(column.isMinor)));
  }
  const shown = el('span', {class: 'faint', role: 'status'});
  const filter = el('input', {type: 'search', placeholder: 'Filter by name, verdict or failed test', 'aria-label': 'Filter students', oninput: () => {
    const matches = filterFor(filter.value);
    for (const {node, facts} of rows) node.hidden = !matches(facts);
    shown.textContent = filter.value.trim() && ` ${rows.filter(({node}) => !node.hidden).length} of ${rows.length}`;
  }});
  return section('Students', filter, shown,
    el('div', {class: 'scroll'}, el('table', {id: 'students'}, el('thead', {}, el('tr', {}, headings)), body)));
}
