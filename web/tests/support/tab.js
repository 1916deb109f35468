import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

import axe from 'axe-core';
import puppeteer from 'puppeteer-core';

import {mismatchesOf} from './replies.js';
import {eventually} from './site.js';

export const onPath = (...names) =>
  names.flatMap((name) => process.env.PATH.split(':').map((folder) => path.join(folder, name))).find(fs.existsSync);

export function launch(browser, executablePath, {isDark = false} = {}) {
  const args =
    browser === 'firefox' ? [] : ['--disable-gpu', '--disable-quic', ...(process.getuid() === 0 ? ['--no-sandbox'] : [])];
  return puppeteer.launch({
    browser,
    executablePath,
    args,
    acceptInsecureCerts: true,
    defaultViewport: null,
    timeout: 120_000,
    env: {...process.env, TZ: 'America/New_York', LANG: 'en_US.UTF-8'},
    extraPrefsFirefox: {
      'layout.css.prefers-color-scheme.content-override': isDark ? 0 : 1,
      'network.captive-portal-service.enabled': false,
    },
  });
}

/** One tab, used as a person would: by what it shows. */
export class Tab {
  /** Script errors, what the content security policy refused, and replies that are not as described. */
  complaints = [];

  static async open(context, site) {
    const tab = Object.assign(new Tab(), {site, page: await context.newPage()});
    await tab.page.setViewport({width: 1280, height: 900});
    tab.page.on('pageerror', (error) => tab.complaints.push(error.message));
    tab.page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && tab.complaints.push(message.text()));
    tab.page.on('response', async (response) => {
      // The body is gone if the page has moved on.
      const reply =
        response.ok() &&
        response.url().includes('/api/') &&
        !response.url().includes('/files/') &&
        (await response.json().catch(() => null));
      if (reply) tab.complaints.push(...mismatchesOf(response.request().method(), response.url(), response.status(), reply));
    });
    return tab;
  }

  async go(address) {
    if (this.page.url().startsWith(this.site.url))
      await this.page.evaluate((hash) => {
        location.hash = hash;
      }, `#/${address}`);
    else await this.page.goto(`${this.site.url}#/${address}`);
  }

  async signIn(who) {
    await (await this.find('#token')).type(`${this.site.tokens[who]}`);
    await this.page.keyboard.press('Enter');
    await this.shows('Sign out');
  }

  find(selector) {
    return eventually(() => this.page.$(selector), selector);
  }
  text(selector = 'body') {
    return this.page.$eval(selector, (node) => node.innerText);
  }

  async shows(wanted, selector = 'body') {
    const has = (text) => (wanted instanceof RegExp ? wanted.test(text) : text.includes(wanted));
    await eventually(async () => has(await this.text(selector))).catch(async () =>
      assert.fail(`${wanted} is not in:\n${await this.text()}`),
    );
  }

  async lacks(unwanted) {
    await eventually(async () => !(await this.text()).includes(unwanted), `${unwanted} goes away`);
  }

  async click(text) {
    const control = `::-p-xpath(//*[self::a or self::button or self::summary][starts-with(normalize-space(), "${text}") and not(@disabled)])`;
    await eventually(() => this.page.click(control).then(() => true), `a click on ${text}`);
  }

  field(label) {
    return this.find(
      `::-p-xpath(//label[starts-with(normalize-space(), "${label}")]//*[self::input or self::textarea or self::select])`,
    );
  }

  /** Types over what the field has, or chooses that value. */
  async fill(label, value) {
    await (
      await this.field(label)
    ).evaluate((node, text) => {
      node.value = text;
      for (const name of ['input', 'change']) node.dispatchEvent(new Event(name, {bubbles: true}));
      return new Promise((resolve) => setTimeout(resolve));
    }, value);
  }

  async chord(modifier, key) {
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }

  /** Pastes it over all that the editor has. */
  async paste(code) {
    await (await this.find('.cm-content')).focus();
    await this.chord('Control', 'a');
    await this.page.$eval(
      '.cm-content',
      (node, text) => {
        const event = new Event('paste', {bubbles: true, cancelable: true});
        node.dispatchEvent(Object.assign(event, {clipboardData: {getData: () => text}}));
      },
      code,
    );
  }

  async code() {
    await this.find('.cm-content');
    return this.page.$$eval('.cm-line', (lines) => lines.map((line) => line.textContent).join('\n'));
  }

  async choose(...files) {
    await (await this.find('input[type=file]')).uploadFile(...files);
  }

  /** Presses Tab until the control with that text has the focus. */
  async tabTo(text) {
    for (let presses = 0; presses < 60; ++presses) {
      if (
        await this.page.evaluate(
          (wanted) => (document.activeElement.ariaLabel ?? document.activeElement.textContent).trim() === wanted,
          text,
        )
      )
        return;
      await this.page.keyboard.press('Tab');
    }
    assert.fail(`the keyboard does not reach ${text}`);
  }

  /** What breaks WCAG's rules, and what sticks out of the window. With GRADER_TEST_PICTURES, it leaves a picture in that folder. */
  async flaws(name) {
    await eventually(() => this.page.evaluate(() => !document.querySelector('[aria-busy="true"]')), `${name} has loaded`);
    if (process.env.GRADER_TEST_PICTURES)
      await this.page.screenshot({path: path.join(process.env.GRADER_TEST_PICTURES, `${name}.png`), fullPage: true});
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(axe.source);
    const flaws = await this.page.evaluate(async () => [
      ...(await window.axe.run({preload: false})).violations.map(
        ({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].any[0]?.message}`,
      ),
      ...[...document.querySelectorAll('html, .verdict, td, h1')]
        .filter(
          (node) => node.getBoundingClientRect().right > innerWidth || (node.matches('html') && node.scrollWidth > innerWidth),
        )
        .map((node) => `off the screen: ${node.textContent.slice(0, 40)}`),
      ...[
        ...document.querySelectorAll(
          'img:not([src*="/attachment"], [src*="/file?"], .notebook [src^="data:"]), a[href^="javascript"]',
        ),
      ].map((node) => `text became markup: ${node.outerHTML}`),
    ]);
    return flaws.map((flaw) => `${name}: ${flaw}`);
  }
}
