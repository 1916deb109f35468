/* global VERDICTS, el, faint, number, section, verdict, table, folded, codeBlock, counterexample, diagnosis, checkList, katex */
/* global STAFF_PAGES, coursePages, coursePath, signInPage, invitationPage */


const main = document.querySelector('main');
let me = null;
const remember = (user) => { me = user; };
/** Counts page changes, so that work begun for an earlier page stops. */
let visit = 0;

async function api(path, {method = 'GET', body, headers} = {}) {
  const reply = await fetch(`api/v1/${path}`, {method, body, headers: {'X-Requested-With': 'grader', ...headers}});
  const json = await reply.json().catch(() => ({error: `the server answered with status ${reply.status}`}));
  if (!reply.ok) throw Object.assign(new Error(json.error), {status: reply.status});
  return json;
}

/** A node that `render` fills, again and again until it returns {final: true} or the page is left. */
async function keepFresh(render, milliseconds) {
  const node = el('div', {});
  const mine = visit;
  let shown = null;
  const update = async () => {
    const {content, final} = await render();
    const fresh = el('div', {}, content);
    // Replacing what has not changed would take the keyboard's focus away.
    if (fresh.innerHTML !== shown) node.replaceChildren(fresh);
    shown = fresh.innerHTML;
    if (!final) later();
  };
  const later = () => setTimeout(() => mine === visit && update().catch(later), milliseconds);
  await update();
  return node;
}

const field = (id, label, control) => el('div', {}, el('label', {for: id}, label), Object.assign(control, {id}));
const limitsOf = ({limits}) => `${limits.time_ms / 1000} s, ${number(limits.memory_kib / 1024)} MiB`;
const scoreOf = (result) => (result.score === null ? '' : `${number(result.score)} / ${number(result.max_score)}`);
const outcome = (record) => (record.verdict ? verdict(record.verdict, VERDICTS[record.verdict]) : faint(
  record.withheld && record.status === 'done' ? 'handed in' : `${record.waiting_for ? `waiting for ${record.waiting_for}` : record.status}…`));

/** A form whose failure is shown in it, so that nothing typed is lost. */
function form(action, ...content) {
  const error = el('p', {class: 'danger', role: 'alert'});
  const node = el('form', {onsubmit: async (event) => {
    event.preventDefault();
    const button = node.querySelector('.primary');
    button.disabled = true;
    await action().catch((failure) => { error.textContent = failure.message; });
    button.disabled = false;
  }}, content, error);
  return node;
}

async function problemsPage() {
  const [{problems}, {submissions}] = await Promise.all([api('problems'), api(`submissions?limit=500&user=${encodeURIComponent(me.name)}`)]);
  const best = (problem) => submissions.filter((each) => each.problem === problem.id && !each.course && each.score !== null).sort((a, b) => b.score - a.score)[0];
  return [el('h1', {}, 'Problems'), el('section', {}, table(['Id', 'Title', 'Limits', 'Your best'], problems.map((problem) => [
    problem.id, el('a', {href: `#/problems/${encodeURIComponent(problem.id)}`}, problem.title), limitsOf(problem),
    best(problem) ? verdict(best(problem).verdict, scoreOf(best(problem))) : ''])))];
}

/** The server's HTML comes from Markdown with raw HTML turned off, so only its links need checking. */
function statement(html) {
  const body = new DOMParser().parseFromString(html, 'text/html').body;
  for (const link of body.querySelectorAll('a')) if (!/^https?:/i.test(link.getAttribute('href'))) link.removeAttribute('href');
  const node = el('div', {class: 'statement'}, [...body.childNodes]);
  for (const formula of typeof katex === 'undefined' ? [] : node.querySelectorAll('x-equation')) {
    katex.render(formula.textContent, formula, {output: 'mathml', throwOnError: false, displayMode: formula.hasAttribute('type')});
  }
  return node;
}

function sampleView(sample) {
  const part = (title, text) => el('div', {}, el('h3', {}, title), el('pre', {}, text));
  return el('div', {class: 'sample'}, sample.interaction
    ? part(`${sample.name}: your program reads < and writes >`, sample.interaction)
    : [part(`${sample.name}: input`, sample.input), part('Output', sample.answer),
      (sample.attachments || []).map(({title, text}) => part(title, text))]);
}

function statementSection(problem) {
  const holder = el('div', {});
  const samples = el('div', {}, problem.samples.map(sampleView));
  const choose = ({language, html, samples_shown: shown = 0}) => {
    holder.replaceChildren(Object.assign(statement(html), {lang: language || 'en'}));
    samples.replaceChildren(...problem.samples.slice(shown).map(sampleView));
  };
  const first = problem.statements.find(({language}) => language && navigator.language.startsWith(language)) || problem.statements[0];
  if (first) choose(first);
  const nameOf = ({language}) => (language ? new Intl.DisplayNames([language], {type: 'language'}).of(language) : 'Original');
  return el('section', {},
    problem.statements.length > 1 && el('div', {class: 'legend'}, problem.statements.map((each) => el('button', {onclick: () => choose(each)}, nameOf(each)))),
    holder, samples);
}

/** `within` names the course and the assignment, if there are any. */
function submitSection(problem, within) {
  const offered = me.languages.filter((each) => !problem.languages || problem.languages.includes(each.id));
  const language = el('select', {onchange: () => offerStarter()}, offered.map((each) => el('option', {value: each.id}, each.name)));
  const remembered = offered.find((each) => each.id === localStorage.getItem('language'));
  language.value = (remembered || offered.find((each) => each.preferred) || me.languages[0]).id;
  const chosenLanguage = () => me.languages.find((each) => each.id === language.value);
  const picker = el('input', {type: 'file', multiple: '', onchange: () => take([...picker.files])});
  const source = el('textarea', {spellcheck: 'false', autocapitalize: 'off', oninput: () => { picker.value = ''; }});

  // The box holds one file, and what a student has typed is never replaced.
  let starter = null;
  function offerStarter() {
    if (source.value !== (starter ? starter.text : '')) return;
    const files = (problem.starter || {})[language.value] || [];
    starter = files.length === 1 ? files[0] : null;
    source.value = starter ? starter.text : '';
  }
  offerStarter();

  // Files are sent as they are, whatever their encoding; the text box only shows them.
  async function take(files) {
    const fits = (each) => files.some((file) => each.extensions.some((extension) => file.name.toLowerCase().replace(/\.txt$/, '').endsWith(extension)));
    const fitting = me.languages.filter(fits).sort((a, b) => b.preferred - a.preferred);
    if (fitting.length > 0 && !fits(chosenLanguage())) language.value = fitting[0].id;
    source.value = (await Promise.all(files.map((file) => file.slice(0, 2 ** 20).text()))).join('\n');
  }

  function typedName() {
    const files = (problem.starter || {})[language.value] || [];
    const stem = problem.parts ? 'solution' : 'main';
    return files.length === 1 ? files[0].name : stem + chosenLanguage().extensions[0];
  }

  async function submit() {
    const files = picker.files.length > 0 ? [...picker.files] : [new File([source.value], typedName())];
    const query = new URLSearchParams([...Object.entries(within), ['problem', problem.id], ['language', language.value],
      ...files.flatMap((file) => [['filename', file.name], ['size', file.size]])]);
    const {id} = await api(`submissions?${query}`, {method: 'POST', body: new Blob(files)});
    localStorage.setItem('language', language.value);
    location.hash = `#/submissions/${id}`;
  }

  const node = section('Submit', form(submit, field('source', 'Paste your solution, or drop files here', source),
    el('div', {class: 'controls'}, field('files', 'Files', picker), field('language', 'Language', language), el('button', {class: 'primary'}, 'Submit'))));
  node.ondragover = (event) => { event.preventDefault(); node.classList.add('dropping'); };
  node.ondragleave = () => node.classList.remove('dropping');
  node.ondrop = (event) => {
    node.classList.remove('dropping');
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    picker.files = event.dataTransfer.files;
    take([...picker.files]);
  };
  return node;
}

async function problemPage(path, within = {}) {
  const problem = await api(path);
  const history = await submissionList(new URLSearchParams({...within, problem: problem.id, user: me.name, limit: 5}), false);
  return [el('h1', {}, problem.title), faint(`${problem.id} · ${limitsOf(problem)} · ${number(problem.max_score)} points`),
    el('div', {class: 'halves'}, statementSection(problem), el('div', {}, submitSection(problem, within), section('Your latest', history)))];
}

function submissionList(query, paged) {
  return keepFresh(async () => {
    const {submissions} = await api(`submissions?${query}`);
    const older = new URLSearchParams(query);
    if (submissions.length > 0) older.set('before', submissions[submissions.length - 1].id);
    const rows = submissions.map((each) => [
      el('a', {href: `#/submissions/${each.id}`}, `#${each.id}`), ...(paged ? [...(me.staff ? [each.user] : []), each.problem] : []), outcome(each),
      scoreOf(each), ...(paged ? [each.language] : []), new Date(each.submitted).toLocaleString([], {dateStyle: 'short', timeStyle: 'short'})]);
    const headings = paged ? ['Id', ...(me.staff ? ['User'] : []), 'Problem', 'Verdict', 'Score', 'Language', 'Time'] : ['Id', 'Verdict', 'Score', 'Time'];
    return {
      content: [rows.length === 0 ? faint('No submissions.') : table(headings, rows),
        paged && rows.length === 50 && el('p', {}, el('a', {href: `#/submissions?${older}`}, 'Older'))],
      final: submissions.every((each) => each.status === 'done'),
    };
  }, 1500);
}

async function submissionsPage(query) {
  const {problems} = await api('problems');
  const choice = (values) => el('select', {}, el('option', {value: ''}, 'All'), values.map((value) => el('option', {}, value)));
  const filters = {
    ...(me.staff ? {user: el('input', {})} : {}),
    problem: choice(problems.map((problem) => problem.id)), verdict: choice(['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'JE']),
  };
  const apply = async () => {
    location.hash = `#/submissions?${new URLSearchParams(Object.entries(filters).map(([name, {value}]) => [name, value.trim()]).filter(([, value]) => value))}`;
  };
  const fields = Object.entries(filters).map(([name, control]) =>
    field(name, name[0].toUpperCase() + name.slice(1), Object.assign(control, {value: query.get(name) || ''})));
  return [el('h1', {}, me.staff ? 'Submissions' : 'Your submissions'),
    el('section', {}, form(apply, el('div', {class: 'controls'}, fields, el('button', {class: 'primary'}, 'Filter'))), await submissionList(query, true))];
}

function testsOf(grade, done) {
  return grade.groups.map((group) => {
    const tests = grade.tests.filter((test) => test.group === group.name);
    const usage = (test) => (test.verdict === 'SKIP' ? 'could not change the score' : `${test.time_ms} ms, ${number(test.memory_kib / 1024)} MiB`);
    return tests.length > 0 && [
      el('h3', {}, group.name, ' ', done && group.max_score > 0 && faint(scoreOf(group))),
      el('div', {class: 'chips'}, tests.map((test) => el('span', {title: `${test.name}: ${usage(test)}`, style: `--colour: var(--${test.verdict})`}, test.verdict))),
      tests.filter((test) => !['AC', 'SKIP'].includes(test.verdict)).map((test) => [
        el('p', {}, verdict(test.verdict), ` ${test.name}`, test.message && `: ${test.message}`), test.stderr && el('pre', {}, test.stderr)]),
    ];
  });
}

async function submissionPage(id) {
  const path = `submissions/${encodeURIComponent(id)}`;
  const [{files}, first] = await Promise.all([api(`${path}/source`), api(path)]);
  const status = el('p', {class: 'outcome', role: 'status'});
  const sources = el('div', {});
  const details = await keepFresh(async () => {
    const record = await api(path);
    const grade = record.result || record.progress;
    const summary = el('span', {}, outcome(record), ' ', scoreOf(record));
    if (summary.textContent !== status.textContent) status.replaceChildren(summary);
    const fault = grade && grade.diagnosis;
    sources.replaceChildren(...files.flatMap((file) => codeBlock(file.name, file.text, new Set(fault && fault.file === file.name ? [fault.line] : []))));
    return {final: record.status === 'done' && !record.explaining, content: grade ? [
      grade.message && el('p', {}, grade.message),
      record.explaining && el('p', {class: 'faint'}, 'Looking for a small input on which the program fails…'),
      diagnosis(grade.diagnosis),
      grade.counterexample ? [grade.counterexample.found && el('h3', {}, 'A small input on which the program fails'), counterexample(grade.counterexample, 'Its output')] : '',
      (record.comments || []).map((comment) => el('p', {}, el('b', {}, `${comment.file}, line ${comment.line}: `), comment.text, faint(` ${comment.author}`))),
      grade.verdict !== 'CE' && testsOf(grade, record.status === 'done'),
      checkList(grade.checks),
      grade.compile_log && folded('Compiler messages', grade.verdict === 'CE', el('pre', {}, grade.compile_log)),
      record.result && grade.time_limit_ms > 0 && el('h3', {class: 'faint'},
        `At most ${grade.time_ms} of ${grade.time_limit_ms} ms, and ${number(grade.memory_kib / 1024)} of ${number(grade.memory_limit_kib / 1024)} MiB`),
    ] : []};
  }, 300);
  return [el('h1', {}, `Submission #${first.id}`),
    faint(el('a', {href: first.course ? coursePath(first.course, first.assignment, first.problem) : `#/problems/${encodeURIComponent(first.problem)}`}, first.problem), ` · ${first.user} · ${first.language} · ${new Date(first.submitted).toLocaleString()}`),
    el('section', {}, status, details), section('Source', sources)];
}

function drawNavigation(current) {
  const pages = me ? [...(me.courses > 0 ? ['courses'] : []), 'problems', 'submissions', ...(me.staff ? Object.keys(STAFF_PAGES) : [])] : [];
  const signOut = () => api('session', {method: 'DELETE'}).finally(() => location.reload());
  document.querySelector('nav').replaceChildren(el('b', {}, 'grader'),
    ...pages.map((page) => el('a', {href: `#/${page}`, ...(page === current ? {'aria-current': 'page'} : {})}, page[0].toUpperCase() + page.slice(1))),
    me ? el('span', {class: 'account'}, faint(me.full_name || me.name), ' ', el('button', {onclick: signOut}, 'Sign out')) : '');
}

function pageFor(page, ids, query) {
  const [id] = ids;
  if (page === 'courses') return coursePages(ids);
  if (page === 'submissions') return id ? submissionPage(id) : submissionsPage(query);
  if (Object.keys(STAFF_PAGES).includes(page)) return STAFF_PAGES[page](id);
  return id ? problemPage(`problems/${encodeURIComponent(id)}`) : problemsPage();
}

async function route() {
  const mine = ++visit;
  const [path, query] = location.hash.slice(2).split('?');
  const [named, ...ids] = path.split('/');
  const page = () => named || (me && me.courses > 0 ? 'courses' : 'problems');
  let content;
  try {
    if (!me && named !== 'invitation') await api('me').then(remember);
    content = named === 'invitation' ? invitationPage(ids[0]) : await pageFor(page(), ids.filter(Boolean).map(decodeURIComponent), new URLSearchParams(query));
  } catch (error) {
    if (error.status === 401) remember(null);
    content = error.status === 401 ? await signInPage() : section('That did not work', el('p', {role: 'alert'}, error.message));
  }
  if (mine !== visit) return;
  drawNavigation(page());
  main.replaceChildren(el('div', {}, content));
  document.title = `${main.querySelector('h1, h2').textContent} · grader`;
  (main.querySelector('[autofocus]') || main).focus({preventScroll: true});
  scrollTo(0, 0);
}

addEventListener('hashchange', route);
route();
