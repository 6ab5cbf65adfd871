import { defineConfig } from '@playwright/test';

// Without this, Playwright does not attach to the side panel.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

/** A whole file by its name, or one test by the tag in its title. */
const SLOW = /\.slow\.spec\.ts|@slow/;

export default defineConfig({
  testDir: 'e2e',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  workers: 2,
  reporter: 'dot',
  forbidOnly: Boolean(process.env.CI),
  projects: [
    { name: 'quick', testMatch: '*.spec.ts', testIgnore: '*.real.spec.ts', grepInvert: SLOW },
    { name: 'slow', testMatch: '*.spec.ts', grep: SLOW, timeout: 600_000 },
    { name: 'models', testMatch: '*.real.spec.ts', timeout: 180_000 },
  ],
});
