// A real daemon with a small course, alone on SQLite, or on PostgreSQL with a worker of its own and behind nginx with TLS.
import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';

const BUILD = process.env.GRADER_BUILD ?? fileURLToPath(new URL('../../../build', import.meta.url));
const GRADER = path.join(BUILD, 'bin/grader');
const IS_ROOT = process.getuid() === 0;

export const MARKUP = '<img src=x onerror=alert(1)>';
export const LONG_NAME = `${'Wolfeschlegelsteinhausen'.repeat(3)} ${MARKUP}`;
export const RIGHT = 'a, b = map(int, input().split())\nprint(a + b)\n';
export const WRONG = 'a, b = map(int, input().split())\nprint(abs(a) + b)\n';

export const sumProblem = (folder) => ({
  [`${folder}/problem.yaml`]: 'title: Sum\nlimits: {time: 2s}\nreference: reference.py\ninput: |\n  a: -100..100, b: -100..100\n',
  [`${folder}/reference.py`]: RIGHT,
  [`${folder}/statement.md`]: `# Sum\n\nPrint the sum $a + b$. ${MARKUP} [click](javascript:alert(1))\n`,
  [`${folder}/statement.ko.md`]: '# 합\n\n두 정수의 합 $a + b$를 출력하시오.\n',
  [`${folder}/testdata/sample/1.in`]: '1 2\n',
  [`${folder}/testdata/sample/1.ans`]: '3\n',
  [`${folder}/testdata/secret/1.in`]: '10 20\n',
  [`${folder}/testdata/secret/1.ans`]: '30\n',
  [`${folder}/testdata/secret/2.in`]: '-57 31\n',
  [`${folder}/testdata/secret/2.ans`]: '-26\n',
});

const FILES = {
  ...sumProblem('open/sum'),
  ...sumProblem('open/other'),
  ...sumProblem('cs101/sum'),
  'config.yaml': 'problems: [open]\ncourses: [cs101]\nserver: {burst: 100000}\n',
  'cs101/course.yaml': `title: 프로그래밍 1\ntimezone: Asia/Seoul\nroster: roster.csv\nstaff: {teachers: [prof]}\nassignments: [hw1.yaml, exam.yaml, later.yaml]\n`,
  'cs101/roster.csv': `id,name\nkim,김민준\nlee,${LONG_NAME}\npark,Park Seo-yeon\n`,
  'cs101/hw1.yaml':
    'title: Homework 1\nproblems: [./sum]\ndeadline: 2035-06-01 23:59\nmax_attempts: 20\nrubric: [{name: style, points: 10}]\n',
  'cs101/exam.yaml': 'title: Exam\nproblems: [./sum]\nopens: 2025-01-01 09:00\ncloses: 2035-07-01 11:00\nresults: after_close\n',
  'cs101/later.yaml': 'title: Not open yet\nproblems: [./sum]\nopens: 2035-01-01 09:00\n',
};

export async function eventually(condition, what = String(condition)) {
  for (const end = Date.now() + Number(process.env.GRADER_TEST_PATIENCE_MS ?? 90_000); Date.now() < end; await sleep(50)) {
    const result = await Promise.resolve()
      .then(condition)
      .catch(() => false);
    if (result) return result;
  }
  throw new Error(`it never came true: ${what}`);
}

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const {port} = server.address();
  server.close();
  return port;
}

async function stop(child, signal) {
  if (child.exitCode === null && child.signalCode === null) await Promise.all([once(child, 'exit'), child.kill(signal)]);
}

export class Site {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'grader-web-'));
  tokens = {};
  #children = [];
  #environment = {...process.env, GRADER_STATE_DIR: this.path('state')};

  /** `files` join the usual ones, or replace them. */
  constructor(files = {}) {
    fs.chmodSync(this.folder, 0o755);
    for (const [name, text] of Object.entries({...FILES, ...files})) this.write(name, text);
  }

  /** With `isFresh`, it has no users. */
  async start({isFull, isFresh = false}) {
    this.port = await freePort();
    this.url = `http://127.0.0.1:${this.port}/`;
    if (isFull) await this.#startRest();
    await this.startDaemon();
    if (isFresh) return;
    for (const name of ['kim', 'lee', 'park']) this.tokens[name] = this.grader('user', 'add', name);
    this.tokens.prof = this.grader('user', 'add', 'prof');
    this.tokens.admin = this.grader('user', 'add', 'admin', '--staff');
    await eventually(async () => (await this.api('admin', 'queue')).problems.every(({version}) => version));
  }

  async #startRest() {
    const programs = `/usr/lib/postgresql/${fs.readdirSync('/usr/lib/postgresql').sort().at(-1)}/bin`;
    const unprivileged = IS_ROOT ? ['--reuid=65534', '--regid=65534', '--clear-groups'] : [];
    fs.mkdirSync(this.path('postgres'));
    if (IS_ROOT) fs.chownSync(this.path('postgres'), 65534, 65534);
    execFileSync(
      'setpriv',
      [
        ...unprivileged,
        `${programs}/initdb`,
        '-D',
        'postgres/data',
        '-U',
        'grader',
        '-A',
        'trust',
        '-E',
        'UTF8',
        '--no-locale',
        '--no-sync',
      ],
      {cwd: this.folder},
    );
    this.startDatabase = async () => {
      this.database = this.#spawn([
        ...unprivileged,
        `${programs}/postgres`,
        '-D',
        'postgres/data',
        '-k',
        this.path('postgres'),
        '-h',
        '',
        '-F',
      ]);
      await eventually(() =>
        execFileSync(`${programs}/pg_isready`, ['-h', this.path('postgres'), '-U', 'grader', '-d', 'postgres']),
      );
    };
    await this.startDatabase();
    this.#environment.GRADER_DATABASE = `postgresql://grader@/postgres?host=${this.path('postgres')}`;
    this.#spawn([GRADER, 'worker', '--config', 'config.yaml'], {GRADER_STATE_DIR: this.path('worker')});

    const port = await freePort();
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=127.0.0.1', '-keyout', 'key.pem', '-out', 'cert.pem'],
      {cwd: this.folder, stdio: 'ignore'},
    );
    // The manual's own lines.
    const location = /```nginx\n([^`]*)```/
      .exec(fs.readFileSync(new URL('../../../docs/server.md', import.meta.url), 'utf8'))[1]
      .replace('8420', this.port);
    const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`).join(' ');
    this.write(
      'nginx.conf',
      `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${spools}
      server { listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; ${location} } }`,
    );
    this.#spawn(['/usr/sbin/nginx', '-p', this.folder, '-c', this.path('nginx.conf'), '-e', 'stderr']);
    this.url = `https://127.0.0.1:${port}/`;
  }

  #spawn(command, environment = {}) {
    const log = fs.openSync(this.path('log'), 'a');
    const child = spawn('setpriv', ['--pdeathsig=QUIT', ...command], {
      cwd: this.folder,
      env: {...this.#environment, ...environment},
      stdio: ['ignore', log, log],
    });
    this.#children.push(child);
    return child;
  }

  async startDaemon() {
    this.daemon = this.#spawn([GRADER, 'serve', '--config', 'config.yaml', '--listen', `127.0.0.1:${this.port}`]);
    await eventually(async () => (await fetch(`http://127.0.0.1:${this.port}/healthz`)).ok);
  }

  killDaemon() {
    return stop(this.daemon, 'SIGKILL');
  }
  killDatabase() {
    return stop(this.database, 'SIGQUIT');
  }
  path(name) {
    return path.join(this.folder, name);
  }
  grader(...words) {
    return execFileSync(GRADER, [...words, '--config', 'config.yaml'], {
      cwd: this.folder,
      env: this.#environment,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  write(name, content) {
    fs.mkdirSync(path.dirname(this.path(name)), {recursive: true});
    fs.writeFileSync(this.path(name), content);
    return this.path(name);
  }

  async api(who, route, body, method = body ? 'POST' : 'GET') {
    const reply = await fetch(`http://127.0.0.1:${this.port}/api/v1/${route}`, {
      method,
      body: JSON.stringify(body),
      headers: {Authorization: `Bearer ${this.tokens[who]}`},
    });
    return reply.json();
  }

  /** Returns the submission, once it is judged and explained. */
  async submit(who, place, text, name = 'main.py') {
    const {id} = await this.api(who, `submissions?${place}`, {files: [{name, text}]});
    return eventually(() =>
      this.api(who, `submissions/${id}`).then((each) => each.status === 'done' && !each.explaining && each),
    );
  }

  async close() {
    for (const child of this.#children.reverse()) await stop(child, child === this.database ? 'SIGQUIT' : 'SIGKILL');
    execFileSync('chmod', ['-R', 'u+w', this.folder]);
    fs.rmSync(this.folder, {recursive: true, force: true});
  }
}
