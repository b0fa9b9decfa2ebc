import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import type { BrowserContext, BrowserContextOptions, Page } from '@playwright/test';
import { hostWorker, siteWorker, startWorkerd, type Workerd } from '../../cli/serve/workerd';
import { bundleWorker } from '../../lab/tasks/bundle.js';

export { expect };

/** The built site on a free port, with matches in a temporary folder. */
class Server {
  #workerd?: Workerd;
  #port = 0;

  constructor(readonly data: string) {}

  get url() {
    return `http://127.0.0.1:${this.#port}`;
  }

  /** The same site as a local network sees it: plain http, and not a secure context. */
  get insecureUrl() {
    return `http://tavolo.test:${this.#port}`;
  }

  async start() {
    this.#workerd ??= await startWorkerd({ data: this.data, port: this.#port });
    this.#port = this.#workerd.port;
  }

  /** Kills workerd. The next start has the same port and the same matches. */
  async stop() {
    await this.#workerd?.stop();
    this.#workerd = undefined;
  }

  async restart() {
    await this.stop();
    await this.start();
  }
}

interface Fixtures {
  /** Uncaught errors and policy violations in any page. A test fails unless it ends empty. */
  pageErrors: string[];
  /** Opens a page for another person, who shares no storage with the others. */
  newPerson: (options?: BrowserContextOptions) => Promise<Page>;
}

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern.
    async ({}, use) => {
      const server = new Server(await mkdtemp(join(tmpdir(), 'tavolo-')));
      await use(server);
      await server.stop();
      await rm(server.data, { recursive: true });
    },
    { scope: 'worker' },
  ],

  // Starts the server for the first test, and again after a test that left it stopped.
  baseURL: async ({ server }, use) => {
    await server.start();
    await use(server.url);
  },

  // oxlint-disable-next-line no-empty-pattern
  pageErrors: async ({}, use) => {
    const errors: string[] = [];
    await use(errors);
    expect(errors, 'errors in pages').toEqual([]);
  },

  context: async ({ context, pageErrors }, use) => {
    await collectErrors(context, pageErrors);
    await awaitScripts(context);
    await use(context);
  },

  newPerson: async ({ browser, pageErrors }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      await collectErrors(context, pageErrors);
      await awaitScripts(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** For `test.use`: the site's pages in front of test-worker.ts. */
export const ON_TEST_WORKER = {
  // oxlint-disable-next-line no-empty-pattern
  async baseURL({}, use) {
    const data = await mkdtemp(join(tmpdir(), 'tavolo-'));
    const script = join(data, 'worker.js');
    await bundleWorker('test/browser/test-worker.ts', script);
    const { modules, modulesRoot } = hostWorker(script);
    const server = await startWorkerd({ data, worker: { ...siteWorker(), modules, modulesRoot } });
    await use(server.url);
    await server.stop();
    await rm(data, { recursive: true });
  },
};

/** For `test.use`, where a test watches something move. */
export const WITH_MOTION = { contextOptions: { reducedMotion: 'no-preference' } } as const;

/**
 * Has `goto` and `reload` wait for a prerendered page's script, unless they are given options.
 * A test would otherwise race it, and could find a button just before its element is used for another.
 */
async function awaitScripts(context: BrowserContext) {
  await context.addInitScript(() => {
    addEventListener('tavolo:started', () => Object.assign(window, { hasStarted: true }));
  });
  context.on('page', (page) => {
    for (const method of ['goto', 'reload']) {
      const navigate = page[method].bind(page);
      page[method] = async (...args) => {
        const response = await navigate(...args);
        if (typeof args.at(-1) !== 'object')
          await page.waitForFunction(
            () => 'hasStarted' in window || !document.querySelector('link[disabled]'),
          );
        return response;
      };
    }
  });
}

async function collectErrors(context: BrowserContext, errors: string[]) {
  context.on('weberror', (report) => errors.push(report.error().stack || report.error().message));
  await context.addInitScript(() => {
    addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) => {
      reportError(new Error(`Content-Security-Policy: ${violatedDirective} refused ${blockedURI}`));
    });
  });
}
