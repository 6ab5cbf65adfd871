import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['**/*.test.ts'], setupFiles: ['e2e/support/node-gaps.ts'], testTimeout: 30_000 },
});
