// Lends a tab to the C++ tests, so that all tests drive the browser in one way. It prints a loopback port, takes
// POST /COMMAND with a JSON list of arguments there, and ends at the command "close".
import http from 'node:http';
import {json} from 'node:stream/consumers';

import {eventually} from './site.js';
import {launch, onPath} from './tab.js';

const browser = await launch('chrome', onPath('chromium'));
let page = await browser.newPage();
let frame = page.mainFrame();
await page.setViewport({width: 1280, height: 900});

/** Waits for the element, and tries again if the page replaces it meanwhile. */
async function withElement(xpath, action) {
  const {value} = await eventually(async () => ({value: await action(await frame.$(`xpath/${xpath}`))}), xpath);
  return value;
}

const commands = {
  async open(url) {
    await page.goto(url);
    frame = page.mainFrame();
  },
  click: (xpath) => withElement(xpath, (element) => element.click()),
  type: (xpath, text) => withElement(xpath, (element) => element.type(text)),
  press: (xpath, key) => withElement(xpath, (element) => element.press(key)),
  text: (xpath) => withElement(xpath, (element) => element.evaluate((node) => node.innerText.trim().replaceAll('\t', ' '))),
  async enterFrame() {
    frame = await withElement('//iframe', (element) => element.contentFrame());
  },
  async enterNewWindow() {
    page = await (await browser.waitForTarget((target) => target.opener())).page();
    frame = page.mainFrame();
  },
  run: (body) => frame.evaluate(`(async () => { ${body} })()`),
  close: () => browser.close(),
};

const server = http
  .createServer(async (request, response) => {
    const command = request.url.slice(1);
    try {
      response.end(JSON.stringify((await commands[command](...(await json(request)))) ?? null));
    } catch (error) {
      response.writeHead(500).end(error.message);
    }
    if (command === 'close') server.close();
  })
  .listen(0, '127.0.0.1', () => console.log(`port ${server.address().port}`));
