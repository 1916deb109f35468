// Handing in files as they are, and reading notebooks and attachments, in Chromium.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {after, afterEach, before, beforeEach, describe, test} from 'node:test';

import {eventually, MARKUP, RIGHT, Site, sumProblem} from './support/site.js';
import {launch, onPath} from './support/tab.js';
import {Visit} from './support/visit.js';

const PICTURE = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const FILES = {
  ...sumProblem('labs/sum'),
  'config.yaml': 'problems: [open]\ncourses: [labs]\n',
  'labs/course.yaml': 'title: Labs\nroster: roster.csv\nstaff: {teachers: [prof]}\nassignments: [lab.yaml, essay.yaml]\n',
  'labs/roster.csv': 'id,name\nkim,Kim Min-jun\n',
  'labs/lab.yaml': 'title: Lab\nproblems: [./leap]\n',
  'labs/essay.yaml': 'title: Essay\nproblems: [./sum]\nmax_size: 8MiB\n',
  'labs/leap/leap.ipynb': fs.readFileSync(new URL('../../examples/autograders/nbgrader/leap.ipynb', import.meta.url)),
};

describe('autograders', {skip: !onPath('chromium') && 'Chromium is not installed'}, () => {
  let site, browser, visit;

  before(async () => {
    site = new Site(FILES);
    await site.start({isFull: false});
    await eventually(async () => (await site.api('kim', 'courses/labs')).title);
    browser = await launch('chrome', onPath('chromium'));
  });
  after(async () => {
    await browser?.close();
    await site.close();
  });
  beforeEach(() => (visit = new Visit(browser, site, {sharesCookies: false})));
  afterEach(async () => assert.deepEqual(await visit.end(), []));

  test('a student uploads a notebook, and staff mark it as one', async () => {
    const notebook = JSON.parse(site.grader('starter', 'labs/leap'));
    notebook.cells[2].source = 'def is_leap(year):\n    return year % 4 == 0';
    notebook.cells[2].outputs = [
      {output_type: 'display_data', data: {'image/png': PICTURE}},
      {
        output_type: 'display_data',
        data: {'text/html': `<table><tr><th>Year</th></tr><tr><td>1996</td></tr></table>${MARKUP}<script>x()</script>`},
      },
    ];
    notebook.cells[5].source = 'The **seasons** would drift. [more](javascript:alert(1))';
    const kim = await visit.signedIn('kim', 'courses/labs/lab/leap');
    await kim.shows('Download the files to start from');
    await kim.choose(site.write('work/leap.ipynb', JSON.stringify(notebook)));
    await kim.shows('leap.ipynb');
    await kim.click('Submit');
    await kim.shows('a hidden part of this test fails');
    assert.deepEqual(await kim.flaws('upload'), []);

    const prof = await visit.signedIn('prof', 'marking/labs/lab/kim');
    await prof.shows('Marked by a person: why');
    await prof.shows('seasons', '.notebook strong');
    await prof.shows('1996', '.notebook td');
    assert.equal(await prof.page.$eval('.notebook img', (image) => image.naturalWidth), 1);
    assert.equal(await prof.page.$('.notebook script, .notebook [onerror], .notebook [src=x]'), null);
    // Chromium reports the handler as it parses the output, before the page removes it.
    prof.complaints = prof.complaints.filter((text) => !text.includes('inline event handler'));
    await prof.field('why');
    assert.deepEqual(await prof.flaws('notebook'), []);
  });

  test('a PDF goes along with a program, within the size that the assignment allows', async () => {
    const kim = await visit.signedIn('kim', 'courses/labs/essay/sum');
    await kim.choose(site.write('work/main.py', RIGHT), site.write('work/report.pdf', Buffer.alloc(3 << 20)));
    await kim.shows('report.pdf is handed in too');
    await kim.shows('print(a + b)');
    await kim.click('Submit');
    await kim.shows('100 / 100');
    assert.doesNotMatch(await kim.text(), /storage is full/);
    const prof = await visit.signedIn('prof', 'marking/labs/essay/kim');
    await prof.shows('report.pdf 3072 KiB');

    const files = [
      {name: 'main.py', text: RIGHT},
      {name: 'report.pdf', base64: Buffer.alloc(3 << 20).toString('base64')},
    ];
    assert.match((await site.api('kim', 'submissions?problem=sum', {files})).error, /the limit for a submission is 1 MiB/);
  });
});
