import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { type Browser, chromium, type Page } from 'playwright-core';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
];

/** Brings races out: a slow processor, and answers that come late and out of order. */
async function slowDown(page: Page, rate: number) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate });
  await page.route('/v1/**', async (route) => {
    try {
      // Playwright cannot send a file on, so only reads are answered first and delayed afterwards.
      const response = route.request().method() === 'GET' ? await route.fetch() : undefined;
      await setTimeout(Math.random() * 100 * rate);
      await (response ? route.fulfill({ response }) : route.continue());
    } catch {
      // The page has given the request up.
    }
  });
}

/**
 * One page in Chromium (from CHROMIUM, or the PATH) for the enclosing file. A test fails if the page
 * throws, breaks its content security policy, or asks another site for anything. TEST_SLOW=6 makes
 * it six times slower.
 */
export function useBrowser(origin: () => string) {
  const session = {} as { browser: Browser; page: Page };
  const faults: string[] = [];

  beforeAll(async () => {
    const executablePath =
      process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
    session.browser = await chromium.launch({ executablePath, args: QUIET });
    const page = await session.browser.newPage({ baseURL: origin(), viewport: { width: 1280, height: 900 } });
    page.setDefaultTimeout(45_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      // Chromium logs every refusal of the API, and the tests provoke some.
      const expected = message.text().startsWith('Failed to load resource');
      if (['error', 'warning'].includes(message.type()) && !expected) faults.push(message.text());
    });
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== origin()) faults.push(`Asked for ${request.url()}`);
    });
    if (process.env.TEST_SLOW) await slowDown(page, Number(process.env.TEST_SLOW));
    session.page = page;
  });
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(() => session.browser?.close());
  return session;
}
