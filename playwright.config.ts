import { defineConfig } from '@playwright/test';

// Without this, Playwright does not attach to the side panel.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

export default defineConfig({
  testDir: 'e2e',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  workers: 2,
  reporter: 'dot',
  forbidOnly: Boolean(process.env.CI),
  projects: [
    { name: 'quick', testMatch: '*.spec.ts', testIgnore: ['*.slow.spec.ts', '*.real.spec.ts'] },
    { name: 'slow', testMatch: '*.slow.spec.ts', timeout: 600_000 },
    { name: 'models', testMatch: '*.real.spec.ts', timeout: 180_000 },
  ],
});
