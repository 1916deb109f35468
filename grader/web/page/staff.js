/* global el, faint, number, plural, section, verdict, table, figures, api, keepFresh, route */
/* exported STAFF_PAGES, rejudgeButton */

const STAFF_PAGES = {standings: standingsPage, queue: (id) => (id ? rejudgePage(id) : queuePage())};

async function standingsPage() {
  const {problems, students} = await api('standings');
  const cell = (student, {score, attempts, waiting}, problem) => attempts > 0 && [
    el('a', {href: `#/submissions?${new URLSearchParams({user: student.name, problem: problem.id})}`},
      verdict(score >= problem.max_score ? 'AC' : 'WA', number(score))), faint(` in ${plural(attempts, 'attempt')}`, waiting ? ', one waiting' : score === null && ', judge error')];
  return [el('h1', {}, 'Standings'), faint("Each student's best score."), el('section', {},
    el('div', {class: 'controls'}, el('a', {href: 'api/v1/standings.csv'}, 'Download as CSV'),
      el('a', {href: 'api/v1/attempts.zip'}, 'Download all attempts, for grader batch')),
    table(['Student', 'Name', ...problems.map((problem) => (problem.closed ? `${problem.id} (closed)` : problem.id))],
      students.map((student) => [student.name, student.full_name, ...student.best.map((best, i) => cell(student, best, problems[i]))])))];
}

/** A button for a request that changes something. */
function action(label, attributes, request, then) {
  const error = el('span', {class: 'danger', role: 'alert'});
  const onclick = () => api(request, {method: 'POST'}).then(then, (failure) => { error.textContent = ` ${failure.message}`; });
  return [el('button', {...attributes, onclick}, label), error];
}

/** `problem` has the parameters that name one. Another's open rejudge is replaced only after a second click. */
function rejudgeButton(problem) {
  const open = ({id}) => { location.hash = `#/queue/${id}`; };
  const request = `rejudges?${new URLSearchParams(problem)}`;
  const note = el('span', {class: 'danger', role: 'alert'});
  const onclick = () => api(request, {method: 'POST'}).then(open, (failure) => {
    note.replaceChildren(` ${failure.message} `, ...(failure.status === 409 ? action('Replace it', {}, `${request}&replace=true`, open) : []));
  });
  return [el('button', {onclick}, 'Rejudge'), note];
}

async function queuePage() {
  const {problems} = await api('problems');
  const state = await keepFresh(async () => {
    const queue = await api('queue');
    return {content: [
      figures([[queue.queued, 'waiting'], [queue.running, 'being judged'], [queue.rejudging, 'to rejudge'], [`${Math.round(queue.longest_wait_ms / 1000)} s`, 'longest wait']]),
      section('Workers', table(['Host, process', 'Slots', 'Languages'], queue.workers.map((worker) => [worker.name, worker.slots, worker.languages.join(', ')])),
        el('p', {}, el('a', {href: '#/submissions?verdict=JE'}, 'Submissions parked as judge errors'))),
      queue.problems.filter((problem) => problem.error).map((problem) => el('p', {class: 'danger'}, `The last edit of ${problem.id} was refused: ${problem.error}`)),
      queue.open_rejudges.length > 0 && section('Open rejudges', queue.open_rejudges.map((id) => el('p', {}, el('a', {href: `#/queue/${id}`}, `Rejudge #${id}`)))),
    ]};
  }, 1000);
  return [el('h1', {}, 'Queue'), state, section('Rejudge',
    el('p', {class: 'faint'}, 'Judges every submission to a problem again. Nothing changes until you have seen the differences and apply them.'),
    table(['Id', 'Title', ''], problems.map((problem) => [problem.id, problem.title, rejudgeButton({problem: problem.id})])))];
}

async function rejudgePage(id) {
  const path = `rejudges/${encodeURIComponent(id)}`;
  const result = (code, score) => [verdict(code), faint(' ', number(score))];
  return [el('h1', {}, `Rejudge #${id}`), await keepFresh(async () => {
    const rejudge = await api(path);
    if (rejudge.state !== 'open') return {final: true, content: el('section', {}, `This rejudge of ${rejudge.problem} was ${rejudge.state}.`)};
    return {final: rejudge.pending === 0, content: [
      figures([[rejudge.problem, 'problem'], [rejudge.judged, 'judged again'], [rejudge.pending, 'to go'], [rejudge.changes.length, 'would change']]),
      el('p', {class: 'faint'}, `On version ${rejudge.problem_version.slice(0, 12)}`, rejudge.author && `, started by ${rejudge.author}`),
      rejudge.rejected_edit && el('p', {class: 'danger'}, `The last edit was refused, and is not in this version: ${rejudge.rejected_edit}`),
      rejudge.outdated && el('p', {class: 'danger'}, 'The problem has changed since, so this can only be discarded.'),
      section('What would change', table(['Id', 'User', 'Now', 'Would be'], rejudge.changes.map((change) => [
        el('a', {href: `#/submissions/${change.submission}`}, `#${change.submission}`), change.user, result(change.old_verdict, change.old_score),
        change.new_verdict === 'JE' ? 'a judge error, so the old result stays' : result(change.new_verdict, change.new_score)])),
      el('div', {class: 'controls'}, action('Apply', {class: 'primary', ...(rejudge.pending > 0 || rejudge.outdated ? {disabled: ''} : {})}, `${path}/apply`, route),
        action('Discard', {}, `${path}/discard`, route))),
    ]};
  }, 1000)];
}
