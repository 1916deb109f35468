import {Tab} from './tab.js';

/** The tabs that one test opens on a site. With `sharesCookies` they are one person's; otherwise each is another's. */
export class Visit {
  #tabs = [];
  #contexts = [];

  constructor(browser, site, {sharesCookies}) {
    Object.assign(this, {browser, site, sharesCookies});
  }

  async newTab(address) {
    if (!this.sharesCookies || this.#contexts.length === 0) this.#contexts.push(await this.browser.createBrowserContext());
    const tab = await Tab.open(this.#contexts.at(-1), this.site);
    this.#tabs.push(tab);
    await tab.go(address);
    return tab;
  }

  async signedIn(who, address) {
    const tab = await this.newTab(address);
    await tab.signIn(who);
    return tab;
  }

  /** Closes the tabs, and returns their complaints. */
  async end() {
    const complaints = this.#tabs.flatMap((tab) => tab.complaints);
    for (const context of this.#contexts) await context.close();
    return complaints;
  }
}
