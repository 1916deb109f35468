/* global el, faint, number, plural, section, table, figures, folded, api, keepFresh, problemPage, action, rejudgeButton */
/* exported coursePages, coursePath */

const when = (time) => (time ? new Date(time).toLocaleString([], {dateStyle: 'medium', timeStyle: 'short'}) : '');
const outOf = (score, most) => `${number(score)} / ${number(most)}`;
/** The address of a course's page, an assignment's or a problem's. */
const coursePath = (...ids) => `#/courses/${ids.map(encodeURIComponent).join('/')}`;
const assignmentRoute = (course, assignment) => `courses/${encodeURIComponent(course)}/assignments/${encodeURIComponent(assignment)}`;

function courseSection(course) {
  return section([el('a', {href: coursePath(course.id)}, course.title), course.role !== 'student' && faint(` ${course.role}`)],
    course.error ? el('p', {class: 'danger'}, `The last edit was refused, so the version before it is served: ${course.error}`) : '',
    course.assignments.length === 0 ? faint('Nothing is open yet.') : table(['Assignment', 'Opens', 'Due', 'Closes'], course.assignments.map((each) => [
      el('a', {href: coursePath(course.id, each.id)}, each.title), when(each.opens), when(each.deadline), when(each.closes)])));
}

async function coursesPage() {
  const {courses} = await api('courses');
  return [el('h1', {}, 'Courses'), courses.length === 0 ? faint('You are in no course.') : courses.map(courseSection)];
}

async function coursePage(id) {
  const path = `courses/${encodeURIComponent(id)}`;
  const course = await api(path);
  if (course.role === 'student') return [el('h1', {}, course.title), courseSection(course)];
  const {members} = await api(`${path}/members`);
  const invite = (member) => {
    const link = el('code', {});
    return [action('Invite', {}, `${path}/members/${encodeURIComponent(member.name)}/invitation`, (reply) => { link.textContent = reply.link; }), ' ', link];
  };
  const troubles = course.lti.flatMap((link) => [link, ...link.columns]).filter((each) => each.error).map((each) => `The course system: ${each.error}`);
  return [el('h1', {}, course.title), [...course.warnings, ...troubles].map((text) => el('p', {class: 'danger'}, text)), courseSection(course),
    course.open_rejudges.map((rejudge) => el('p', {}, el('a', {href: `#/queue/${rejudge}`}, `Rejudge #${rejudge} is open`))),
    section('People', table(['User', 'Name', 'Role', ''], members.map((member) => [
      member.name, member.full_name, member.left ? faint('has left') : member.role, course.role === 'teacher' && !member.left && invite(member)])))];
}

function scoreboard(path) {
  const cell = (kind, {score, attempts, pending, minute}) => [
    minute !== null && [el('b', {}, kind === 'icpc' ? `${minute} min` : number(score)), ' '],
    attempts > 0 && faint(plural(attempts, 'attempt')), pending > 0 && faint(` + ${pending} pending`)];
  return keepFresh(async () => {
    const board = await api(`${path}/scoreboard`);
    return {content: section(board.frozen ? 'Scoreboard (frozen)' : 'Scoreboard',
      table(['Rank', 'Name', board.kind === 'icpc' ? 'Solved' : 'Points', 'Minutes', ...board.problems], board.rows.map((row) => [
        row.rank, row.name, number(row.score), row.minutes, ...row.problems.map((each) => cell(board.kind, each))])))};
  }, 10000);
}

async function gradebook(path, assignment) {
  const {students} = await api(`${path}/grades?analysis=false`);
  const download = (route, label) => el('a', {href: `api/v1/${path}/${route}`}, label);
  const part = (each) => (each.submission ? el('a', {href: `#/submissions/${each.submission}`}, number(each.score)) : '');
  return section('Grades',
    el('div', {class: 'controls'}, download('reports/html', 'Class report'), download('reports/csv', 'CSV'), download('reports/all', 'All reports'),
      download('attempts.zip', 'All attempts')),
    table(['Student', 'Name', ...assignment.problems.map((problem) => problem.id), `Total of ${number(assignment.max_score)}`, ''], students.map((student) => [
      student.id, student.name, ...student.problems.map(part), number(student.score), faint(student.notes.map((note) => note.text).join('; '))])));
}

async function assignmentPage(course, id) {
  const path = assignmentRoute(course, id);
  const [assignment, {role}] = await Promise.all([api(path), api(`courses/${encodeURIComponent(course)}`)]);
  const isStudent = role === 'student';
  const facts = [
    isStudent && [assignment.withheld ? 'hidden' : outOf(assignment.score, assignment.max_score), assignment.withheld ? 'score, until it closes' : 'score'],
    assignment.deadline && [when(assignment.deadline), assignment.extended ? 'due, with your extension' : 'due'],
    assignment.closes && [when(assignment.closes), assignment.closed ? 'closed' : 'closes'],
    isStudent && assignment.late_days_left + assignment.late_days_spent > 0 && [assignment.late_days_left, 'late days left'],
  ];
  const standing = (problem) => (isStudent
    ? [assignment.withheld ? '' : outOf(problem.score, problem.max_score), [problem.attempts, problem.attempts_left !== null && faint(`, ${problem.attempts_left} left`)], problem.comment]
    : [number(problem.max_score), el('code', {}, problem.version.slice(0, 12)), role === 'teacher' && rejudgeButton({course, assignment: id, problem: problem.id})]);
  return [el('h1', {}, assignment.title), figures(facts.filter(Boolean)),
    el('section', {}, table(isStudent ? ['Problem', 'Score', 'Attempts', ''] : ['Problem', 'Points', 'Version', ''], [
      ...assignment.problems.map((problem) => [el('a', {href: coursePath(course, id, problem.id)}, problem.title), ...standing(problem)]),
      ...assignment.rubric.map((part) => [part.name, isStudent ? outOf(part.score, part.max_score) : number(part.max_score), faint('marked by staff'), ''])]),
    assignment.comment ? el('p', {}, assignment.comment) : '',
    isStudent && assignment.team.length > 1 && el('p', {class: 'faint'}, `Your team: ${assignment.team.join(', ')}`)),
    assignment.scoreboard && await scoreboard(path), !isStudent && await gradebook(path, assignment)];
}

async function assignedProblemPage(course, assignment, id) {
  const path = assignmentRoute(course, assignment);
  const route = `${path}/problems/${encodeURIComponent(id)}`;
  const [page, {tests_shown: showsTests}] = await Promise.all([problemPage(route, {course, assignment}), api(path)]);
  const {tests} = showsTests ? await api(`${route}/tests`) : {tests: []};
  return [page, tests.length > 0 && section('All tests', tests.map((test) => folded(test.name, false,
    el('div', {class: 'sample'}, el('pre', {}, test.input), el('pre', {}, test.answer)))))];
}

const coursePages = (ids) => [coursesPage, coursePage, assignmentPage, assignedProblemPage][Math.min(ids.length, 3)](...ids);
